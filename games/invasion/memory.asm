; Variables and buffers. None of them is in the file, and all lie below BASIC, at $A000.

SHIPS  = 3                      ; players 1 to 3; player 0 is the crosshair
BEAMS  = 3
SPARKS = 12
VOICES = 4

SETTINGS = 3                    ; levels, and speeds
RECORDS  = SETTINGS * SETTINGS

; The sky's bitmap, in mode D.
SKY_WIDTH = 160
SKY_ROWS  = 96
ROW_BYTES = 40
SKY_LEFT  = 48                  ; in colour clocks

PANEL_COLUMNS = 20              ; in mode 6
PRINT_COLUMNS = 32              ; in narrow mode 2

; Values of `phase`. Those from LAUNCH on are seen from the cockpit.
TITLE  = 0
ENDING = 1
LAUNCH = 2
BATTLE = 3
WON    = 4
LOST   = 5

; Bits of `held` and `pressed`.
KEY_UP     = %00000001
KEY_DOWN   = %00000010
KEY_LEFT   = %00000100
KEY_RIGHT  = %00001000
KEY_FIRE   = %00010000
KEY_START  = %00100000
KEY_SELECT = %01000000
KEY_OPTION = %10000000
KEY_STICK  = KEY_UP | KEY_DOWN | KEY_LEFT | KEY_RIGHT

; Values of `shipState`.
AWAY      = 0
DARTING   = 1                   ; which begins with growing out of the stars
RECEDING  = 2
STRUCK    = 3
EXPLODING = 4

        seg.u zero_page
        org $80

; Any routine may use these, but no interrupt does.
source      ds 2
target      ds 2
temp        ds 3
glyph       ds 2

drawn       ds 1                ; the kernel has finished another picture
lateFrames  ds 1                ; pictures that it began before they were ready
palCount    ds 1
phase       ds 1
ticks       ds 2                ; since the phase began
seed        ds 2
held        ds 1
pressed     ds 1                ; held now, but not a tick ago
steering    ds 1                ; `held`, or the autopilot's wishes
demo        ds 1
paused      ds 1

level       ds 1                ; 1 to 3
speed       ds 1                ; 1 to 3
shield      ds 1                ; signed
fleet       ds 1                ; ships not yet destroyed
reserve     ds 1                ; those of them that are out of sight

sightX      ds 1
sightY      ds 1
pushed      ds 1                ; ticks for which the stick has been off centre
reload      ds 1
locked      ds 1                ; a ship is under the crosshair

shipState   ds SHIPS
shipTimer   ds SHIPS
shipSize    ds SHIPS
shipX       ds SHIPS            ; its centre
shipXFine   ds SHIPS
shipY       ds SHIPS
shipYFine   ds SHIPS
shipCharge  ds SHIPS            ; ticks until it fires, or 0

strokeRow   ds 1                ; where this frame's stroke begins, or NO_STROKE
strokeX     ds 1
strokeXFine ds 1
strokeDX    ds 1
strokeDXFine ds 1
strokeBrush ds 2
strokeByte  ds 2

nextSpark   ds 1
sparkTurns  ds 1                ; the sparks that have yet to move in this frame

tune        ds 2 * VOICES       ; each voice's next byte; silent if the high byte is 0

        seg.u buffers
        org $5800

; ANTIC never reads the first three pages of the objects' 2K.
SKY_OBJECTS
SWARM_OBJECTS
Charset     ds 512
Tints       ds 256              ; the poster's colour on each line, from the bottom up, starting at 1
Missiles    ds 256
Players     ds 4 * 256

SCREEN_PAGES = 15
Screen      ds SCREEN_PAGES * 256
RowLow      ds SKY_ROWS         ; the address of each row of the sky
RowHigh     ds SKY_ROWS

        align 256
SWARM_TABLE ds 40 * 256
LaserBrush  ds 128              ; a tip for each row, and room enough that none crosses a page
BoltBrush   ds 128
Eraser      ds SKY_ROWS
PixelBytes  ds SKY_WIDTH        ; which byte of a row holds each pixel

; Start clears the first 256 bytes of these, and the zero page's upper half.
Variables
bestCount   ds RECORDS          ; the most repelled at each level and speed
bestMinutes ds RECORDS
bestSeconds ds RECORDS
digits      ds 4                ; hundreds, tens and units, as characters; and a space
pulse       ds 1                ; counts the timer routine's calls
gaugeColour ds 1
repelled    ds 1
letterHeight ds 1               ; the lines for each row of a glyph
signLine    ds 1
signEnd     ds 1
signPlace   ds 1
recordDue   ds 1                ; the title shows the record of other settings
Dashboard   ds PANEL_COLUMNS
Readout     ds PANEL_COLUMNS
SmallPrint  ds 2 * PRINT_COLUMNS

; A battle begins by clearing these.
Battle
Gauges      ds ROW_BYTES
gaugeLength ds 2
shownShield ds 1
shownFleet  ds 1
noticeTimer ds 1
shots       ds 2
clockTicks  ds 1
seconds     ds 1
minutes     ds 1
warp        ds 1                ; extra moves of the stars in each frame
flash       ds 1                ; how bright the sky is
embers      ds 1                ; how hot the sparks are
volley      ds 1                ; ticks until the fleet may fire again
bolt        ds 1                ; ticks until its shot lands
prey        ds 1                ; the ship that the autopilot is after
sightTop    ds 1                ; the scan line at which it was drawn

shipKind    ds SHIPS
shipGoal    ds SHIPS            ; the size that it is making for
shipLegs    ds SHIPS            ; the darts left in this pass
shipLeg     ds SHIPS            ; the ticks left in this dart
shipDX      ds SHIPS
shipDXFine  ds SHIPS
shipDY      ds SHIPS
shipDYFine  ds SHIPS
shownShape  ds SHIPS
shownTop    ds SHIPS            ; scan lines; NOT_DRAWN and 0 when nothing is drawn
shownBottom ds SHIPS

beamWanted  ds BEAMS            ; the next three hold an order
beamTopX    ds BEAMS
beamTopRow  ds BEAMS
beamFootX   ds BEAMS
beamLife    ds BEAMS            ; frames until the one on the screen is rubbed out, or 0
beamRow     ds BEAMS
beamX       ds BEAMS
beamDX      ds BEAMS
beamDXFine  ds BEAMS

burstX      ds 1
burstRow    ds 1
sparksDue   ds 1                ; how many have yet to jump to the latest burst
sparkLife   ds SPARKS
sparkX      ds SPARKS
sparkRow    ds SPARKS
BattleEnd

; Two bytes for each voice, as in POKEY.
tuneStart   ds 2 * VOICES
noteLength  ds 2 * VOICES
instrument  = noteLength + 1
noteTicks   ds 2 * VOICES
notePitch   ds 2 * VOICES
noteVolume  = noteTicks + 1     ; in sixteenths
VariablesEnd
