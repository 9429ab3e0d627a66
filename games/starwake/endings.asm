; The endings: one for easy, one for medium, and on hard one for each ship.

TYPING_MASK     equ 3           ; a letter in every four frames

; After its picture, an ending has the ship's line, pixel and two speeds, the frames for which it flies, whether
; there are fireworks, and a text.
Endings:
        dw MoonEnding,HomeEnding,ParadeEnding,RaceEnding,ShelterEnding,GardenEnding,SunriseEnding

MoonEnding:
        PICTURE Moon,ENDING_BANK+0
        db TOP+12,40,5,6,250,0
        LINE 17,"THE STAR EATER FLEES, AND YOU"
        LINE 18,"LIMP TO A QUIET MOON."
        LINE 20,"IT WILL BE BACK. TRY MEDIUM,"
        LINE 21,"OR PRESS 7 ON THE TITLE."
        db LAST_LINE

HomeEnding:
        PICTURE Home,ENDING_BANK+0
        db TOP+118,16,-5,2,230,0
        LINE 17,"THE CITADEL FALLS, AND HOME"
        LINE 18,"TURNS BLUE BELOW YOU."
        LINE 20,"BUT ITS HEART STILL BEATS ON"
        LINE 21,"HARD. PRESS 9 ON THE TITLE."
        db LAST_LINE

ParadeEnding:
        PICTURE Parade,ENDING_BANK+1
        db TOP+116,128,-7,0,230,1
        LINE 17,"KESTREL COMES IN LOW OVER"
        LINE 18,"THE HARBOUR. EVERY WINDOW IS"
        LINE 20,"LIT, AND NOBODY IN THE CITY"
        LINE 21,"WILL SLEEP TONIGHT."
        db LAST_LINE

RaceEnding:
        PICTURE Race,ENDING_BANK+1
        db TOP+118,236,-2,-4,220,0
        LINE 17,"NEEDLE DOES NOT SLOW DOWN."
        LINE 18,"THERE IS ANOTHER GALAXY,"
        LINE 20,"AND NO ONE HAS YET SET"
        LINE 21,"A RECORD FOR GETTING THERE."
        db LAST_LINE

ShelterEnding:
        PICTURE Shelter,ENDING_BANK+2
        db TOP+120,132,-1,1,250,0
        LINE 17,"BASTION LEADS THE ARKS OUT"
        LINE 18,"OF HIDING, TO A RINGED WORLD."
        LINE 20,"NINE THOUSAND SET OUT."
        LINE 21,"NINE THOUSAND AND TWO ARRIVE."
        db LAST_LINE

GardenEnding:
        PICTURE Garden,ENDING_BANK+2
        db TOP+8,230,3,-3,250,0
        LINE 17,"WISP WAS A SEED ALL ALONG."
        LINE 18,"IT SETTLES ON THE WRECK,"
        LINE 20,"AND BY SPRING THE CITADEL"
        LINE 21,"IS A FOREST."
        db LAST_LINE

SunriseEnding:
        PICTURE Sunrise,ENDING_BANK+3
        db TOP+8,128,5,0,250,0
        LINE 17,"NOVA DIVES INTO THE LAST"
        LINE 18,"STAR THAT WAS EATEN."
        LINE 20,"ON A FROZEN WORLD, SOMEONE"
        LINE 21,"LOOKS UP. IT IS MORNING."
        db LAST_LINE

OpenEnding:
        ld a,(difficulty)
        cp HARD
        jr z,_hard
        push af
        add a,WISP              ; easy earns the first secret ship, and medium both
        call Unlock
        pop af
        jr _show
_hard:  ld a,(shipType)
        add a,HARD
_show:  ld (ending),a
        ld hl,Endings
        call WordAt
        push hl
        pop ix
        call ShowPicture
        ld d,(ix+0)
        ld e,(ix+1)
        call PlaceShip
        ld iy,ship
        ld a,(ix+2)
        ld (iy+SPEED_Y),a
        ld a,(ix+3)
        ld (iy+SPEED_X),a
        ld a,(ix+4)
        ld (iy+AGE),a
        ld a,(ix+5)
        ld (iy+EXTRA),a
        ld de,6
        add ix,de
        ld (message),ix
        xor a
        ld (shield),a
        ld de,PANEL+1
        ld hl,score+2
        call DrawScore
        call DrawBest
        ld hl,Ending_Tune
        call MusicPlay
        ld hl,RunEnding
        ret

RunEnding:
        call ReadControls
        ld ix,ship
        ld a,(ix+AGE)
        or a
        jr z,_still
        dec (ix+AGE)
        call Move
_still: call ShowAura
        call Twinkle
        ld a,(ticks)
        and 7
        call z,Firework
        call RunEnemies
        ld hl,(message)
        ld a,(hl)
        cp LAST_LINE
        jp z,LeaveOnPress
        ld a,(ticks)
        and TYPING_MASK
        ret nz
        ld de,(typist)
        ld a,d
        or a
        call z,FindLine
        call AimVram
        ld a,(hl)
        out (VDP_DATA),a
        inc de
        inc hl
        ld a,(hl)
        or a
        jr nz,_typed
        ld d,a                  ; the next line is yet to be found
        inc hl
_typed: ld (message),hl
        ld (typist),de
        ret

Firework:
        ld a,(ship+EXTRA)
        or a
        ret z
        ld iy,enemies
        ld b,ENEMIES
        call FindFree
        ret nz
        call Luck
        and 31
        add a,TOP+10
        ld d,a
        call Luck
        or 8
        ld e,a
        jp Blast
