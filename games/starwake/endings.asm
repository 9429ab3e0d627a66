; The endings: one for easy, one for medium, and on hard one for each ship.

TYPING_MASK     equ 3           ; a letter in every four frames

; An ending's style
FIREWORKS       equ 1
LANDS           equ 2           ; the flame goes out when the ship stops
VANISHES        equ 4           ; it goes in a flash

; After its picture, an ending has the ship's line, pixel and two speeds, the frames for which it flies, a style and
; a text.
Endings:
        dw MoonEnding,HomeEnding,ParadeEnding,RaceEnding,ShelterEnding,GardenEnding,SunriseEnding

MoonEnding:
        PICTURE Moon,ENDING_BANK+0
        db TOP+12,40,5,6,250,LANDS
        LINE 17,"THE STAR EATER FLEES, AND YOU"
        LINE 18,"LIMP TO A QUIET MOON."
        LINE 20,"IT WILL BE BACK ON MEDIUM."
        LINE 21,"NEW SHIP: WISP, ON KEY 7."
        db LAST_LINE

HomeEnding:
        PICTURE Home,ENDING_BANK+0
        db TOP+118,16,-5,2,230,0
        LINE 17,"THE CITADEL FALLS, AND HOME"
        LINE 18,"TURNS BLUE BELOW YOU."
        LINE 20,"ITS HEART STILL BEATS ON HARD."
        LINE 21,"NEW SHIP: NOVA, ON KEY 9."
        db LAST_LINE

ParadeEnding:
        PICTURE Parade,ENDING_BANK+1
        db TOP+116,128,-7,0,230,FIREWORKS
        LINE 17,"KESTREL COMES IN LOW"
        LINE 18,"OVER THE HARBOUR."
        LINE 20,"EVERY WINDOW IS LIT."
        LINE 21,"NOBODY WILL SLEEP TONIGHT."
        db LAST_LINE

RaceEnding:
        PICTURE Race,ENDING_BANK+1
        db TOP+118,236,-4,-6,250,VANISHES
        LINE 17,"NEEDLE DOES NOT SLOW DOWN."
        LINE 18,"THERE IS ANOTHER GALAXY."
        LINE 20,"NO ONE HAS YET SET"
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
        db TOP+8,216,2,-6,235,LANDS
        LINE 17,"WISP WAS A SEED ALL ALONG."
        LINE 18,"IT SETTLES ON THE WRECK."
        LINE 20,"BY SPRING, THE CITADEL"
        LINE 21,"IS A FOREST."
        db LAST_LINE

SunriseEnding:
        PICTURE Sunrise,ENDING_BANK+3
        db TOP+8,128,5,0,250,VANISHES
        LINE 17,"NOVA DIVES INTO THE LAST"
        LINE 18,"STAR THAT WAS EATEN."
        LINE 20,"ON A FROZEN WORLD, SOMEONE"
        LINE 21,"LOOKS UP. IT IS MORNING."
        db LAST_LINE

; Unlocks what has been earned, and opens the ending for `difficulty` and `shipType`. About 140,000 cycles.
OpenEnding:
        ld a,(difficulty)
        or a
        ld a,WISP               ; easy earns the first secret ship, and the others both
        jr z,_earn
        ld a,NOVA
_earn:  call Unlock
        ld a,(difficulty)
        cp HARD
        jr nz,_show
        ld a,(shipType)
        add a,HARD
_show:  ld (ending),a
        ld hl,Endings
        call WordAt
        push hl
        pop ix
        call ShowPicture
        ld d,(ix+0)
        ld e,(ix+1)
        call LoadShip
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

; The scene: flies the ship, and types the text. About 5,000 cycles.
RunEnding:
        call ReadControls
        ld ix,ship
        ld a,(ix+AGE)
        or a
        jr z,_still
        dec (ix+AGE)
        call Move
        call ShowAura
        jr _sky
_still: ld (aura+KIND),a
        ld a,(ix+EXTRA)
        cp VANISHES
        jr z,_flash
        cp LANDS
        call nz,ShowAura
        jr _sky
_flash: ld a,(ix+KIND)
        or a
        ld iy,enemies
        call nz,BlastHere
        call Free
_sky:   call Twinkle
        ld a,(ticks)
        and 7
        call z,Firework
        call RunEnemies
        ld hl,(message)
        ld a,(hl)
        cp LAST_LINE
        jr z,SignOff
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

; The text is all typed. About 450 cycles.
SignOff:
        ld hl,TheEnd
        ld de,PANEL+24
        ld bc,END_LETTERS
        call CopyToVram
        jp LeaveOnPress
TheEnd: db "THE END"
END_LETTERS     equ $-TheEnd

; Sets off a blast in the sky, if the ending has them. About 1,000 cycles.
Firework:
        ld a,(ship+EXTRA)
        and FIREWORKS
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
