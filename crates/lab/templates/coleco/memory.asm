; The console's 1K of RAM. The stack grows down from its end.

RAM_END         equ RAM_START+RAM_SIZE
STACK_ROOM      equ 64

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

; The numbers of the bits in `stick` and `pressed`.
UP_BIT          equ 0
RIGHT_BIT       equ 1
DOWN_BIT        equ 2
LEFT_BIT        equ 3
FIRE_BIT        equ 6

        RAM_AREA Variables,RAM_START,RAM_SIZE-STACK_ROOM
ticks:          ds 1
seed:           ds 1
stick:          ds 1
pressed:        ds 1
lives:          ds 1                    ; 0 on the title
score:          ds 2                    ; four decimal digits, the low two first
reload:         ds 1                    ; frames until the next shot
titleShown:     ds 1
ship:           ds ACTOR
shotList:       ds SHOTS*ACTOR
raiderList:     ds RAIDERS*ACTOR
starList:       ds STARS                ; the line of each
spriteList:     ds 4*MOST_SPRITES+1     ; the next frame's sprite attributes, and their end mark

shipY           equ ship+POS_Y
shipX           equ ship+POS_X
