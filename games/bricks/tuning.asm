; The measures of the screen and of the game.

; A frame is 3 lines of sync, 31 of blank, 198 of picture and 30 of overscan. The two timers count 64 cycles,
; and each runs out during the last line of its period.
BLANK_TIME      = 36
OVERSCAN_TIME   = 35

; The field, in pixels and in lines below the roof.
FIELD_LEFT      = 8
FIELD_RIGHT     = 152           ; the first pixel of the right side
FIELD_MIDDLE    = 80
FIELD_LINES     = 168
WALL_TOP        = 14
ROW_LINES       = 7             ; a light edge, five of face, one of mortar
MOST_ROWS       = 8
WALL_BOTTOM     = WALL_TOP + MOST_ROWS * ROW_LINES
CELLS           = 48            ; across a row; each is one cycle, so three pixels
FIRST_CELL_X    = 7
LOGO_TOP        = 74
BANNER_TOP      = 100
TITLE_TEXT_TOP  = 126
BAT_TOP         = 156
BAT_LINES       = 5
NARROW_HALF     = 6             ; half the width of each bat
NORMAL_HALF     = 8
WIDE_HALF       = 14
BAT_GRACE       = 2             ; a ball this far beyond its end is still saved
CAPSULE_GRACE   = 3

; A ball is 2 pixels by 4 lines. Its position is its right pixel and its third line.
MOST_BALLS      = 3
BALL_LINES      = 4
BALL_MIN_X      = FIELD_LEFT + 1
BALL_MAX_X      = FIELD_RIGHT - 1
BALL_MIN_Y      = 2
BALL_ON_BAT     = BAT_TOP - 2
BALL_LOST_Y     = FIELD_LINES + 2
CAPSULE_LINES   = 7

; Speeds go in steps of ANGLES, so that speed + angle indexes the velocity tables.
ANGLES          = 8
SPEEDS          = 8
SLOWEST         = 460           ; lines a frame, times 256
SPEED_STEP      = 84
TOP_SPEED       = [SPEEDS - 1] * ANGLES
SPEED_RANGE     = 4 * ANGLES    ; how far above its first speed a wall can go
BRICKS_PER_STEP = 12

FIRST_LIVES     = 3
MOST_LIVES      = 5
LONGEST_CHAIN   = 9
CAPSULE_POINTS  = $50           ; decimal, as are the next
BONUS_POINTS    = $50           ; paid BONUS_PAYMENTS times for a wall
BONUS_PAYMENTS  = 20
CAPSULE_CHANCE  = 52            ; in 256, for each brick
STALE_BOUNCES   = 6             ; with no brick broken, before bounces turn unpredictable

; Times, in ticks of four frames.
TITLE_TICKS     = 180
INTRO_TICKS     = 22
SERVE_TICKS     = 60            ; then the ball serves itself
LOST_TICKS      = 16
CLEARED_TICKS   = 30
OVER_TICKS      = 105
OVER_DEAF_TICKS = 22            ; so that a late press does not skip the result
ATTRACT_TICKS   = 250
NEWS_TICKS      = 20
WIDE_TICKS      = 240
FIRE_TICKS      = 75
DROUGHT_TICKS   = 135           ; with no brick broken, before help falls from the roof

WHITE           = $0E
