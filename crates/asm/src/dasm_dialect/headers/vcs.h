; The Atari 2600's registers, under their usual names. Part of beamrace, under its licence.
;
; To use a mirror of the TIA, as a 3F cartridge must, define TIA_BASE_ADDRESS before this file.

VERSION_VCS = 106

        IFNCONST TIA_BASE_ADDRESS
TIA_BASE_ADDRESS = 0
        ENDIF
        IFNCONST TIA_BASE_WRITE_ADDRESS
TIA_BASE_WRITE_ADDRESS = TIA_BASE_ADDRESS
        ENDIF
        IFNCONST TIA_BASE_READ_ADDRESS
TIA_BASE_READ_ADDRESS = TIA_BASE_ADDRESS
        ENDIF

; TIA, written.
VSYNC   = TIA_BASE_WRITE_ADDRESS + $00  ; bit 1 starts and ends vertical sync
VBLANK  = TIA_BASE_WRITE_ADDRESS + $01  ; bit 1 blanks the picture, bit 6 latches the buttons, bit 7 grounds the paddles
WSYNC   = TIA_BASE_WRITE_ADDRESS + $02  ; strobe: wait for the start of the next line
RSYNC   = TIA_BASE_WRITE_ADDRESS + $03  ; strobe: restart the line
NUSIZ0  = TIA_BASE_WRITE_ADDRESS + $04  ; copies and width of player 0 and missile 0
NUSIZ1  = TIA_BASE_WRITE_ADDRESS + $05
COLUP0  = TIA_BASE_WRITE_ADDRESS + $06  ; colour of player 0 and missile 0
COLUP1  = TIA_BASE_WRITE_ADDRESS + $07
COLUPF  = TIA_BASE_WRITE_ADDRESS + $08  ; colour of the playfield and the ball
COLUBK  = TIA_BASE_WRITE_ADDRESS + $09  ; colour of the background
CTRLPF  = TIA_BASE_WRITE_ADDRESS + $0A  ; bit 0 reflects, bit 1 score mode, bit 2 priority, bits 4-5 width of the ball
REFP0   = TIA_BASE_WRITE_ADDRESS + $0B  ; bit 3 mirrors player 0
REFP1   = TIA_BASE_WRITE_ADDRESS + $0C
PF0     = TIA_BASE_WRITE_ADDRESS + $0D  ; playfield: bits 4 to 7
PF1     = TIA_BASE_WRITE_ADDRESS + $0E  ; then bits 7 to 0
PF2     = TIA_BASE_WRITE_ADDRESS + $0F  ; then bits 0 to 7
RESP0   = TIA_BASE_WRITE_ADDRESS + $10  ; strobes: put the object where the beam is
RESP1   = TIA_BASE_WRITE_ADDRESS + $11
RESM0   = TIA_BASE_WRITE_ADDRESS + $12
RESM1   = TIA_BASE_WRITE_ADDRESS + $13
RESBL   = TIA_BASE_WRITE_ADDRESS + $14
AUDC0   = TIA_BASE_WRITE_ADDRESS + $15  ; waveform, 0-15
AUDC1   = TIA_BASE_WRITE_ADDRESS + $16
AUDF0   = TIA_BASE_WRITE_ADDRESS + $17  ; divider, 0-31
AUDF1   = TIA_BASE_WRITE_ADDRESS + $18
AUDV0   = TIA_BASE_WRITE_ADDRESS + $19  ; volume, 0-15
AUDV1   = TIA_BASE_WRITE_ADDRESS + $1A
GRP0    = TIA_BASE_WRITE_ADDRESS + $1B  ; player graphics
GRP1    = TIA_BASE_WRITE_ADDRESS + $1C
ENAM0   = TIA_BASE_WRITE_ADDRESS + $1D  ; bit 1 shows the object
ENAM1   = TIA_BASE_WRITE_ADDRESS + $1E
ENABL   = TIA_BASE_WRITE_ADDRESS + $1F
HMP0    = TIA_BASE_WRITE_ADDRESS + $20  ; bits 4-7: how far left the next HMOVE takes the object, -8 to 7
HMP1    = TIA_BASE_WRITE_ADDRESS + $21
HMM0    = TIA_BASE_WRITE_ADDRESS + $22
HMM1    = TIA_BASE_WRITE_ADDRESS + $23
HMBL    = TIA_BASE_WRITE_ADDRESS + $24
VDELP0  = TIA_BASE_WRITE_ADDRESS + $25  ; bit 0 shows the delayed copy of the graphics
VDELP1  = TIA_BASE_WRITE_ADDRESS + $26
VDELBL  = TIA_BASE_WRITE_ADDRESS + $27
RESMP0  = TIA_BASE_WRITE_ADDRESS + $28  ; bit 1 hides the missile and centres it on its player
RESMP1  = TIA_BASE_WRITE_ADDRESS + $29
HMOVE   = TIA_BASE_WRITE_ADDRESS + $2A  ; strobe: apply the motions
HMCLR   = TIA_BASE_WRITE_ADDRESS + $2B  ; strobe: clear the motions
CXCLR   = TIA_BASE_WRITE_ADDRESS + $2C  ; strobe: clear the collisions

; TIA, read. It drives bits 7 and 6 only.
CXM0P   = TIA_BASE_READ_ADDRESS + $00  ; M0 with P1, M0 with P0
CXM1P   = TIA_BASE_READ_ADDRESS + $01  ; M1 with P0, M1 with P1
CXP0FB  = TIA_BASE_READ_ADDRESS + $02  ; P0 with the playfield, P0 with the ball
CXP1FB  = TIA_BASE_READ_ADDRESS + $03
CXM0FB  = TIA_BASE_READ_ADDRESS + $04
CXM1FB  = TIA_BASE_READ_ADDRESS + $05
CXBLPF  = TIA_BASE_READ_ADDRESS + $06  ; the ball with the playfield
CXPPMM  = TIA_BASE_READ_ADDRESS + $07  ; P0 with P1, M0 with M1
INPT0   = TIA_BASE_READ_ADDRESS + $08  ; paddles: set once charged
INPT1   = TIA_BASE_READ_ADDRESS + $09
INPT2   = TIA_BASE_READ_ADDRESS + $0A
INPT3   = TIA_BASE_READ_ADDRESS + $0B
INPT4   = TIA_BASE_READ_ADDRESS + $0C  ; fire buttons: clear while pressed
INPT5   = TIA_BASE_READ_ADDRESS + $0D

; RIOT.
SWCHA   = $280  ; joysticks: right, left, down, up from bit 7, for each player; clear while held
SWACNT  = $281  ; which bits of SWCHA are outputs
SWCHB   = $282  ; bit 0 reset, bit 1 select, bit 3 colour, bits 6-7 difficulty
SWBCNT  = $283
INTIM   = $284  ; the timer
TIMINT  = $285  ; bit 7: it has passed zero
TIM1T   = $294  ; start it, counting every 1, 8, 64 or 1024 cycles
TIM8T   = $295
TIM64T  = $296
T1024T  = $297

; Sources expect the usual vcs.h to leave them in the initialised segment that has no name.
        SEG
