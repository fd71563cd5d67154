# Lists the files in which faults may be planted.
set(derivations "")
foreach(program IN LISTS programs)
  string(APPEND derivations "$<JOIN:$<TARGET_PROPERTY:${program},MELON_DERIVATIONS>,\n>\n")
endforeach()
file(GENERATE OUTPUT derivations.txt CONTENT "${derivations}")
