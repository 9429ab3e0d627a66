	mac LOAD
.in	lda #{1}
	endm
	mac TWICE
	LOAD {1}
	LOAD {1}
	if {1} == 1
	mexit
	endif
	nop
	endm
