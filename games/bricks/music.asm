; The sounds. Each is a list of pairs, a length in frames and a note, ended by 0.
;
; A note is an instrument in the top three bits and a divider in the rest. The TIA can only divide its clock by
; whole numbers, so most scales are sour. Dividers in simple ratios give C major pentatonic in just intonation,
; and all the music keeps to that, with F in the bass.

BELL  = 0 << 5                  ; 15,700 Hz over the divider
REED  = 1 << 5                  ; a third of that
PLUCK = 2 << 5                  ; as BELL, but short
KNOCK = 3 << 5                  ; as REED, but short
METAL = 4 << 5
NOISE = 5 << 5
SNAP  = 6 << 5

;             BELL REED PLUCK KNOCK METAL NOISE SNAP
Waves   .byte 4,   12,  4,    12,   7,    8,    8
Attacks .byte $88, $88, $A8,  $C8,  $88,  $B8,  $98     ; sixteenths of a step of volume
Fades   .byte 5,   4,   14,   24,   16,   4,    32      ; the same, each frame

; Dividers, less one.
C5 = 29
D5 = 26
E5 = 23
G5 = 19
A5 = 17
C6 = 14
E6 = 11
G6 = 9
A6 = 8
F3 = REED | 29
G3 = REED | 26
A3 = REED | 23
C4 = REED | 19
D4 = REED | 17
E4 = REED | 15
F4 = REED | 14
A4 = REED | 11

Notes   .byte 0                 ; offset 0 means silence

BatSound    .byte 8, KNOCK | 19, 0
SideSound   .byte 3, KNOCK | 29, 0
SteelSound  .byte 2, PLUCK | 4, 7, METAL | 1, 0
CrackSound  .byte 5, SNAP | 3, 0

; One for each link of a chain.
BRICK_SOUND_SIZE = 3
BrickSounds
        .byte 12, PLUCK | C5, 0, 12, PLUCK | D5, 0, 12, PLUCK | E5, 0
        .byte 12, PLUCK | G5, 0, 12, PLUCK | A5, 0, 12, PLUCK | C6, 0
        .byte 12, PLUCK | E6, 0, 12, PLUCK | G6, 0, 12, PLUCK | A6, 0

; The sounds above do not interrupt those below.
Tunes
CatchTune   .byte 3, C5, 3, G5, 3, C6, 9, E6, 0
LifeTune    .byte 6, C6, 6, G5, 6, C6, 6, E6, 24, G6, 0
StartTune   .byte 8, C5, 8, E5, 8, G5, 26, C6, 0
LostTune    .byte 6, A4, 6, F4, 6, D4, 6, A3, 30, F3, 0
Crash       .byte 4, NOISE | 8, 44, NOISE | 24, 0
ClearedTune .byte 7, G5, 7, A5, 7, C6, 14, E6, 7, C6, 14, E6, 30, G6, 0
ClearedBass .byte 21, F3, 35, G3, 34, C4, 0
OverTune    .byte 18, G5, 18, E5, 18, D5, 18, E5, 36, C5, 36, A4, 0
OverBass    .byte 36, C4, 36, G3, 36, F3, 36, A3, 0

TitleTune   .byte 10, C5, 10, E5, 20, G5, 10, E5, 10, G5, 20, A5
            .byte 10, C6, 10, A5, 10, G5, 10, E5, 40, D5
            .byte 10, C5, 10, E5, 20, G5, 10, A5, 10, C6, 20, E6
            .byte 10, C6, 10, A5, 20, G5, 40, C6, 0
TitleBass   .byte 20, C4, 20, G3, 20, C4, 20, E4, 20, F3, 20, C4, 20, G3, 20, G3
            .byte 20, C4, 20, G3, 20, A3, 20, E4, 20, F3, 20, G3, 40, C4, 0

        if * - Notes > 256
        echo "A byte cannot index all the notes."
        err
        endif
