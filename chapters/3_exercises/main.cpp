#include "program/practice.hpp"

#include <melon/program/exercise.hpp>

// Each exNN.cpp under program/ adds its own exercise.
int main(int argc, char** argv) {
    return melon::run_exercises(argc, argv, melon::exercises::practise);
}
