; Instruments, sounds and tunes. See sound.asm for how a list is read.

; A pure tone is 63,921 / (2 * (divider + 1)) Hz.
A3 = 144
B3 = 128
C4 = 121
D4 = 108
E4 = 96
F4 = 91
G4 = 81
GS4 = 76
A4 = 72
B4 = 64
C5 = 60
D5 = 53
E5 = 47
F5 = 45
G5 = 40
A5 = 35
E3 = 193
F3 = 182
G3 = 162
GS3 = 153

; The buzz is 63,921 / (15 * (divider + 1)) Hz, provided that divider + 1 is a multiple of neither 3 nor 5.
E1 = 102
F1 = 97
G1 = 85
A1 = 76
C2 = 63
D2 = 57
E2 = 51
F2 = 48

PURE  = $A0
BUZZ  = $C0
NOISE = $80
RASP  = $20

; An instrument's four bytes. Volumes are in sixteenths; the fade and the slide are for each tick.
WAVE   = 0
ATTACK = 1
FADE   = 2
SLIDE  = 3

        mac INSTRUMENT
{1}     = * - Instruments
        .byte {2}, {3}, {4}, {5}
        endm

Instruments
        INSTRUMENT LEAD, PURE, $8F, 2, 0
        INSTRUMENT PLUCK, PURE, $4F, 8, 0
        INSTRUMENT PAD, PURE, $4F, 1, 0
        INSTRUMENT BASS, BUZZ, $6F, 6, 0
        INSTRUMENT DRONE, BUZZ, $6F, 1, 0
        INSTRUMENT THROB, BUZZ, $4F, 7, 0
        INSTRUMENT KICK, PURE, $8F, 30, 20
        INSTRUMENT SNARE, NOISE, $5F, 14, 0
        INSTRUMENT RAY, PURE, $9F, 11, 7
        INSTRUMENT BELL, PURE, $5F, 10, 0
        INSTRUMENT BLAST, NOISE, $CF, 6, 3
        INSTRUMENT QUAKE, NOISE, $EF, 2, 1
        INSTRUMENT RISING, PURE, $4F, 0, -2
        INSTRUMENT ARC, RASP, $AF, 10, 2
        INSTRUMENT SLOWING, NOISE, $8F, 1, 1
        INSTRUMENT RUSHING, NOISE, $5F, 0, -1

Zap     .byte WITH,RAY, FOR,14, 14, STOP
Chime   .byte WITH,BELL, FOR,3, E5, FOR,9, A5, STOP
Boom    .byte WITH,BLAST, FOR,3, 8, FOR,34, 24, STOP
Thud    .byte WITH,BLAST, FOR,30, 120, STOP
Wreck   .byte WITH,QUAKE, FOR,32, 20, 40, FOR,110, 60, STOP
Whine   .byte WITH,RISING, FOR,CHARGE_TICKS, 2 * CHARGE_TICKS + 28, STOP
Crackle .byte WITH,ARC, FOR,16, 5, STOP
Alarm   .byte WITH,LEAD, FOR,8, A5, E5, A5, E5, A5, E5, STOP
WarpOut .byte WITH,SLOWING, FOR,WARP_TICKS + 40, 6, STOP
WarpIn  .byte WITH,RUSHING, FOR,AFTER_TICKS, AFTER_TICKS + 5, STOP

SlowBeat  .byte WITH,THROB, FOR,30, A1, A1, G1, A1, F1, F1, E1, G1, AGAIN
BriskBeat .byte WITH,THROB, FOR,20, A1, A1, E2, A1, F1, F1, C2, F1, G1, G1, D2, G1, E1, E1, E2, E1, AGAIN
FastBeat  .byte WITH,THROB, FOR,12, A1, E2, A1, E2, A1, F2, A1, E2, G1, D2, G1, D2, E1, E2, E1, E2, AGAIN

; The title: eight bars in A minor, 80 ticks to the bar.
EIGHTH = 10
TitleLead
        .byte WITH,LEAD
        .byte FOR,3*EIGHTH, A4, FOR,EIGHTH, E4, A4, B4, FOR,2*EIGHTH, C5
        .byte FOR,3*EIGHTH, B4, G4, FOR,2*EIGHTH, D4
        .byte FOR,3*EIGHTH, F4, FOR,EIGHTH, C4, F4, G4, FOR,2*EIGHTH, A4
        .byte FOR,3*EIGHTH, GS4, B4, FOR,2*EIGHTH, E4
        .byte FOR,3*EIGHTH, A4, FOR,EIGHTH, E4, A4, C5, FOR,2*EIGHTH, E5
        .byte FOR,3*EIGHTH, D5, B4, FOR,2*EIGHTH, G4
        .byte FOR,EIGHTH, A4, C5, FOR,2*EIGHTH, F5, E5, C5
        .byte FOR,3*EIGHTH, B4, GS4, FOR,2*EIGHTH, B4, AGAIN
TitleChords
        .byte WITH,PLUCK, FOR,EIGHTH
        .byte A3, C4, E4, C4, A3, C4, E4, C4
        .byte G3, B3, D4, B3, G3, B3, D4, B3
        .byte F3, A3, C4, A3, F3, A3, C4, A3
        .byte E3, GS3, B3, GS3, E3, GS3, B3, D4, AGAIN
TitleBass
        .byte WITH,BASS, FOR,2*EIGHTH
        .byte A1, A1, E2, A1, G1, G1, D2, G1, F1, F1, F2, F1, E1, E1, E2, E1, AGAIN
TitleDrums
        .byte FOR,2*EIGHTH, WITH,KICK, 150, WITH,SNARE, 6
        .byte FOR,EIGHTH, WITH,KICK, 150, 150, FOR,2*EIGHTH, WITH,SNARE, 6, AGAIN

VictoryLead
        .byte WITH,LEAD, FOR,8, G4, C5, E5, FOR,24, G5, FOR,8, F5, E5, D5, FOR,24, E5
        .byte FOR,8, A4, C5, F5, B4, D5, G5, FOR,72, E5, STOP
VictoryHarmony
        .byte WITH,PAD, FOR,24, E4, C5, A4, G4, F4, G4, FOR,72, C5, STOP
VictoryBass
        .byte WITH,DRONE, FOR,48, REST, FOR,24, F1, REST, F1, G1, FOR,72, REST, STOP

DefeatLead
        .byte WITH,LEAD, FOR,30, E5, C5, FOR,15, D5, C5, FOR,30, B4, A4, GS4, FOR,80, A4, STOP
DefeatHarmony
        .byte WITH,PAD, FOR,60, A4, F4, FOR,30, C4, B3, FOR,80, C4, STOP
DefeatBass
        .byte WITH,DRONE, FOR,60, A1, D2, E2, FOR,110, A1, STOP
