# ex01_*.cpp argues and computes exercise 3.1; program/ex01.cpp prints and draws it.
melon_section(melon-3-exercises)
