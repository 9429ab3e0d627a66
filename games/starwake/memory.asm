; The console's 1K of RAM. The generators, the stage's record and the music add theirs in their own files.

STACK           equ 64

ENEMIES         equ 6
BULLETS         equ 10          ; enemy N owns bullet N. A boss uses them all, and so do the bonus round's gems
SHOTS           equ 6
STARS           equ 26
GEM_SLOTS       equ 4
OBJECTS         equ ENEMIES+BULLETS+SHOTS+2

; Everything that is a sprite is an object. Its place is that of its middle, and speeds are in 16ths of a pixel.
KIND            equ 0           ; 0 if the slot is free
SPEED_Y         equ 1
PART_Y          equ 2
POS_Y           equ 3           ; TOP more than the line
SPEED_X         equ 4
PART_X          equ 5
POS_X           equ 6
SHAPE           equ 7
INK             equ 8
TRIM            equ 9           ; a second sprite, unless its ink is 0
TRIM_INK        equ 10
AGE             equ 11
ENERGY          equ 12          ; of a shot, the harm that it does
EXTRA           equ 13          ; each kind's own
OBJECT          equ 14

TOP             equ 16
BOTTOM          equ TOP+188

BLACK           equ 1
GREEN           equ 2
LIGHT_GREEN     equ 3
BLUE            equ 4
LIGHT_BLUE      equ 5
DARK_RED        equ 6
CYAN            equ 7
RED             equ 8
LIGHT_RED       equ 9
YELLOW          equ 10
LIGHT_YELLOW    equ 11
DARK_GREEN      equ 12
MAGENTA         equ 13
GREY            equ 14
WHITE           equ 15

EASY            equ 0
MEDIUM          equ 1
HARD            equ 2

        RAM_AREA Variables,RAM_START,RAM_SIZE-STACK
busy:           ds 1
lateFrames:     ds 1
ticks:          ds 1
scene:          ds 2            ; the routine for each frame
luck:           ds 2            ; the random state for all but the generators
stick:          ds 1            ; the player's or the autopilot's
heldStick:      ds 1            ; the player's
pressed:        ds 1            ; those bits of it that are new
heldKey:        ds 1
key:            ds 1            ; KEY_NONE but in the frame of a press
muted:          ds 1
best:           ds 3
shipsOffered:   ds 1
shipChoice:     ds 1
levelChoice:    ds 1
attractions:    ds 1            ; how many have been shown
demoShip:       ds 1
spriteTurn:     ds 1
spriteBytes:    ds 1
shipSprites:    ds 8
spriteList:     ds 4*(OBJECTS+ENEMIES)

; A game
demo:           ds 1
difficulty:     ds 1
shipType:       ds 1
stage:          ds 1
score:          ds 3            ; in tens, as decimal digits with the low two first
lives:          ds 1            ; with the one in flight
weapon:         ds 1
power:          ds 1            ; 0 to 2
shield:         ds 1
kills:          ds 1            ; since the last capsule
capsules:       ds 1
ending:         ds 1

; A scene, which starts with all of this clear
sceneRam:
opener:         ds 2
phase:          ds 1
timer:          ds 2            ; frames in this phase
paused:         ds 1
message:        ds 2
typist:         ds 2            ; the place in the name table of an ending's next letter
warp:           ds 1            ; added to the stars' speeds
wallView:       ds 1
wallTop:        ds 1            ; the first row that has walls
reload:         ds 1
grace:          ds 1            ; frames for which nothing can hurt the ship
absence:        ds 1            ; frames until the next ship
gemsTaken:      ds 1
gemTurn:        ds 1
gemSlots:       ds 2*GEM_SLOTS  ; the addresses of the gems that can be touched in this frame
bossX:          ds 1            ; the left edge of its picture
bossRow:        ds 1            ; below 0 as it comes in
bossColumn:     ds 1            ; the first that it covers on the screen, or NO_BOSS
bossBuffer:     ds 1            ; 0 or BOSS_NAMES: where the next view goes
bossSource:     ds 2
bossHeading:    ds 1
bossDamage:     ds 1            ; a bit for each gun that is gone
bossScript:     ds 2
bossWait:       ds 1
bossSpin:       ds 1
bossUnit:       ds 1            ; of its gauge
stars:          ds STARS
ship:           ds OBJECT
enemies:        ds OBJECT*ENEMIES
bullets:        ds OBJECT*BULLETS
shots:          ds OBJECT*SHOTS
capsule:        ds OBJECT
aura:           ds OBJECT       ; the ship's flame or its shield
sceneRamEnd:

MUSIC_ROOM      equ 63          ; at least MUSIC_RAM, which is not known this early
MusicRam:       ds MUSIC_ROOM

shipX           equ ship+POS_X
shipY           equ ship+POS_Y
