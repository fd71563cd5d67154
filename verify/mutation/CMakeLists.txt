# Lists the files in which faults may be planted: the sections' pages and their solvers.
get_target_property(derivations melon SOURCES)
list(FILTER derivations INCLUDE REGEX "/chapters/[^/]+/(solver/)?[^/]+$")
list(JOIN derivations "\n" derivations)
file(GENERATE OUTPUT derivations.txt CONTENT "${derivations}\n")
