; The console's 1K of RAM. The stack grows down from its end.

RAM             equ $7000
RAM_END         equ $7400

SHOTS           equ 3
RAIDERS         equ 5
STARS           equ 28
MOST_SPRITES    equ 3+SHOTS+2*RAIDERS

; The ship, the shots and the raiders are all actors, with these fields.
STATE           equ 0
POS_Y           equ 1
POS_X           equ 2
AGE             equ 3           ; frames in this state
ACTOR           equ 4

; An actor's states.
ABSENT          equ 0
BURNING         equ 1
FLYING          equ 2           ; a raider that flies so dives straight
WEAVING         equ 3

; The bits of `stick` and `pressed`.
UP_BIT          equ 0
RIGHT_BIT       equ 1
DOWN_BIT        equ 2
LEFT_BIT        equ 3
FIRE_BIT        equ 6

ticks           equ RAM
seed            equ ticks+1
stick           equ seed+1
pressed         equ stick+1
lives           equ pressed+1   ; 0 on the title
score           equ lives+1     ; four decimal digits, the low two first
reload          equ score+2     ; frames until the next shot
titleShown      equ reload+1
ship            equ titleShown+1
shipY           equ ship+POS_Y
shipX           equ ship+POS_X
shotList        equ ship+ACTOR
raiderList      equ shotList+SHOTS*ACTOR
starList        equ raiderList+RAIDERS*ACTOR    ; the line of each
spriteList      equ starList+STARS              ; the next frame's sprite attributes, and their end mark
MusicRam        equ spriteList+4*MOST_SPRITES+1 ; MUSIC_RAM bytes
