; The console's 128 bytes, and the cartridge's four pages.

; Values of `phase`. Those before SERVE show a banner, and neither bat nor balls.
TITLE   = 0
INTRO   = 1
CLEARED = 2
OVER    = 3
SERVE   = 4
PLAY    = 5
LOST    = 6
DEMO    = 7

; Bits of `held` and `pressed`.
KEY_RIGHT  = %10000000
KEY_LEFT   = %01000000
KEY_FIRE   = %00000100
KEY_SELECT = %00000010
KEY_RESET  = %00000001

; Bits of a ball's heading.
LEFTWARD   = %10000000
UPWARD     = %01000000
ANGLE_MASK = ANGLES - 1         ; 0 is the steepest

; Values of `capsule`.
MULTI = 1
WIDE  = 2
SLOW  = 3
FIRE  = 4
LIFE  = 5

; Bits of `queueRow` and `hitRow`.
CRACK_IT   = %10000000          ; rather than erase it
ROW_MASK   = MOST_ROWS - 1

QUEUE_SIZE = 8
LAMPS      = 6

        seg.u variables
        org $80

clock       ds 1                ; counts frames
random      ds 1
phase       ds 1
ticks       ds 1                ; since the phase began; stops at 255
attract     ds 1                ; bit 7: the game is playing itself
paused      ds 1                ; bit 7
held        ds 1
pressed     ds 1                ; held now, but not a frame ago
usesPaddle  ds 1                ; bit 7, which is also VBLANK's bit that empties the paddle's capacitor
knob        ds 1                ; the last line of the field on which that was still charging

score       ds 3                ; decimal, high byte first
best        ds 3                ; must follow `score`
newBest     ds 1                ; bit 7: the last game set it
lives       ds 1
level       ds 1                ; decimal, from 1
wall        ds 1                ; its number in walls.txt
attractWall ds 1
bricksLeft  ds 1
chain       ds 1                ; bricks broken since the bat was last touched
unpaid      ds 1                ; bricks broken but not yet rewarded
brokeX      ds 1                ; where the last of them was hit
brokeY      ds 1
firstSpeed  ds 1
speed       ds 1
untilFaster ds 1
stale       ds 1                ; bounces since a brick was last broken
drought     ds 1                ; and ticks

batX        ds 1                ; the first pixel of its right half
batSize     ds 1
batRun      ds 1                ; frames for which the stick has been held over
wideTicks   ds 1
fireTicks   ds 1

ballCount   ds 1
ballX       ds MOST_BALLS
ballXFine   ds MOST_BALLS
ballY       ds MOST_BALLS
ballYFine   ds MOST_BALLS
heading     ds MOST_BALLS
drawnAt     ds MOST_BALLS       ; where each was last put into the line table

capsule     ds 1                ; 0 if none is falling
capsuleX    ds 1                ; its middle
capsuleY    ds 1                ; its top
news        ds 1                ; the last one caught
newsTicks   ds 1

frameColour ds 1
wallRows    ds 1
rowsShown   ds 1                ; the kernel runs no more rows than these
record      = brokeX            ; and brokeY: the loader's place in ROM. Nothing breaks while a wall is built
staged      ds 1                ; bit 7: a row is waiting in the work page

textColumn  ds 1
nextNote    ds 2                ; for each voice; 0 when it is silent
noteFrames  ds 2
noteVolume  ds 2                ; times 16

queued      ds 1
queueHead   ds 1
solid       ds MOST_ROWS * 2    ; the bitmap: a bit for each brick that is still there
queueRow    ds QUEUE_SIZE
queueCell   ds QUEUE_SIZE

storeAt     = queueCell         ; for slow.asm, which has no queue

; The demo breaks nothing, so its lamps borrow the bitmap and the queue.
lampRow     = solid             ; where each lamp should be; negative for nowhere
lampOffset  = lampRow + LAMPS
litRow      = lampOffset + LAMPS ; where it is
litOffset   = litRow + LAMPS
litOpcode   = litOffset + LAMPS ; and what was there before
batLamp     = litOpcode + LAMPS ; the next of the bat's to be found

; Nothing in these lasts from one part of the frame to the next.
pointer     ds 2
target      ds 2
temp        ds 1
index       ds 1
ball        ds 1
probeX      ds 1
probeY      ds 1
hitRow      ds 1
hitCell     ds 1

; From sprites.asm to the kernels.
line        = pointer           ; the rows' place in the line table
tint        = index
wallRow     = index
stopLine    = ball
player0X    = probeX
player1X    = probeY
batShape    = hitRow
ballColour  = hitCell
player0Colour = target          ; only until the roof is drawn

STACK_ROOM  = $100 - *          ; the deepest calls need 11 bytes, and the specimen's 12
        if STACK_ROOM < 12
        echo "The variables leave too little room for the stack."
        err
        endif

; Page 0: a byte for each line of the field, which says what the kernels draw on it.
LINE_PAGE    = 0
ENDS_ROW     = %00000001        ; the last line of a row's face
ON_MISSILE0  = %00000010
ON_MISSILE1  = %00000100
ON_PLAYER0   = %11111000        ; five pixels

; Page 1: for each row, the start of its record: which brick is in each cell, and which are still tough.
MAP_PAGE     = 1
MAP_STRIDE   = 32

; Page 2: the score and three lines of text, as six columns of bytes. Each is stored bottom up, above a spare row.
TEXT_PAGE    = 2
SCORE_LINES  = 13
GLYPH_LINES  = 5
BANNER_LINES = GLYPH_LINES * 2
LOWER_STRIP  = BANNER_LINES     ; the top row of each
UPPER_STRIP  = LOWER_STRIP + 1 + BANNER_LINES
STATUS_STRIP = UPPER_STRIP + 1 + GLYPH_LINES
SCORE_STRIP  = STATUS_STRIP + 1 + SCORE_LINES
COLUMN_SIZE  = SCORE_STRIP + 1
COLUMNS      = 6

; Page 3: a row's record on its way from ROM to the 1K of RAM, which share a window; and the wall's name.
WORK_PAGE    = 3
NAME_AT      = $80
