; The numbers that decide how the game plays. Times are in ticks, which are sixtieths of a second on any television.
; Places are in pixels (colour clocks) from the left of the sky, and in lines from its top.

FLEET_SIZE   = 99
FIRST_SHIELD = 24
HIT_DAMAGE   = 2
KILL_REWARD  = 1
LOW_SHIELD   = 6                ; below this, the alarm sounds

        if FIRST_SHIELD + FLEET_SIZE * KILL_REWARD > 127
        echo "The shield is a signed byte, and a perfect game would overflow it."
        err
        endif

; Every GROW_TICKS, a darting ship starts to charge with this chance in 256.
LEVEL1_CHANCE = 4
LEVEL2_CHANCE = 12
LEVEL3_CHANCE = 200

; A saucer's pace in 64ths of a pixel a tick. Raiders are a quarter faster, and darts a half.
SPEED1_PACE = 28
SPEED2_PACE = 44
SPEED3_PACE = 80

GROW_TICKS   = 8                ; from one size to the next
CHARGE_TICKS = 44               ; the warning before a ship fires
URGENT_TICKS = 16               ; the end of that, when it flashes white as well as red
VOLLEY_TICKS = 32               ; the least time between the fleet's shots
BOLT_TICKS   = 4                ; from the shot to the hit
BURN_TICKS   = 4                ; the laser destroys what is under the crosshair for this long
STRUCK_TICKS = 4                ; a ship glows white before it bursts
BURST_TICKS  = 4                ; for each picture of an explosion
RELOAD_TICKS = 14

; The crosshair creeps for this long, so that a tap moves it finely.
CREEP_TICKS = 4

SIGHT_LEFT   = 6
SIGHT_RIGHT  = 152
SIGHT_TOP    = 8
SIGHT_BOTTOM = 168

; Where a ship's centre turns back.
ARENA_LEFT   = 14
ARENA_RIGHT  = 146
ARENA_TOP    = 18
ARENA_BOTTOM = 160

WARP_TICKS   = 96               ; before a battle and after a win
AFTER_TICKS  = 144              ; from the end of a battle to its ending
DEAF_TICKS   = 90               ; an ending ignores the button for this long
NOTICE_TICKS = 120

; In units of 256 ticks.
TITLE_TIME  = 5                 ; twice through the tune
DEMO_TIME   = 5
ENDING_TIME = 7
