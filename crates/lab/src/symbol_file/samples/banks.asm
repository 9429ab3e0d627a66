	processor 6502
	include "macros.h"
WINDOW = $F000
	seg.u ram
	org $80
score	ds 2
	seg code
	org $1000
	rorg WINDOW
Start	subroutine
.loop	dex
	bne .loop
	TWICE 1
	LOAD 2
	repeat 2
	TWICE 3
	repend
Table	.byte 1,2,3,4,5,6
	if 0
Never	nop
	endif
	align 32
	org $1100
	rorg [WINDOW / 2] * 2
Other	subroutine
.loop	jmp Last
	include "code.h"
Last	rts
