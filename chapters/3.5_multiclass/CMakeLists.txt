melon_section(melon-3.5-multiclass
  DERIVATIONS codes.cpp decoding.cpp correction.cpp random_codes.cpp fit.cpp
              softmax.cpp softmax_passes.cpp softmax_step.cpp softmax_descent.cpp softmax_fit.cpp
  PROGRAM main.cpp command.cpp models.cpp diagrams.cpp figures.cpp)

# In the library, but not on the page.
melon_sources(multiclass_plumbing 3 examples.cpp code_file.cpp signs.cpp)
