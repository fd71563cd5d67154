melon_section(melon-3.3-logistic-regression
  DERIVATIONS sigmoid.cpp likelihood.cpp newton.cpp bfgs.cpp comparison.cpp
              stable.cpp evidence.cpp separation.cpp curvature.cpp iteration.cpp coordinates.cpp
              problem.cpp basis.cpp sample.cpp attempt.cpp fit.cpp by_method.cpp
  PROGRAM main.cpp command.cpp model.cpp figures.cpp descent_figures.cpp)
