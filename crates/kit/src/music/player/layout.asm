; ---- The player ----
;
; It needs MUSIC_RAM bytes at MusicRam, which the program defines. Every call changes AF, BC, DE and HL, and
; MusicPlay and MusicFrame change IX too. No call may interrupt another. Cycles include the console's waits.

MUSIC_SN_PORT   equ $FF
MUSIC_AY_SELECT equ $50
MUSIC_AY_WRITE  equ $51
MUSIC_AY_READ   equ $52
MUSIC_AY_NOISE  equ 6           ; registers
MUSIC_AY_MIXER  equ 7
MUSIC_AY_VOLUME equ 8
MUSIC_AY_MIX    equ %10011100   ; tones on A and B, noise on C
MUSIC_REGION    equ $0069       ; in the BIOS: frames a second

; The first byte of a write to the SN names a register. With MUSIC_SN_VOLUME, it is the channel's attenuation.
MUSIC_SN_1      equ $80
MUSIC_SN_2      equ $A0
MUSIC_SN_3      equ $C0
MUSIC_SN_NOISE  equ $E0
MUSIC_SN_VOLUME equ $10
MUSIC_SILENT    equ 15

; A track is a list of phrases: each a key and an address. In place of a key:
MUSIC_STOP      equ $FE
MUSIC_LOOP      equ $FF         ; go on from this address
; A phrase is events: perhaps an instrument, perhaps a length, and then a note above the key or one of these.
MUSIC_STRIKE    equ $40         ; plus a drum, or 0 for a rest
MUSIC_HOLD      equ $7E
MUSIC_END       equ $7F
MUSIC_LENGTH    equ $80         ; plus the steps, less one
MUSIC_USE       equ $C0         ; plus an instrument
; An envelope has two bytes a frame: 16 * bend + attenuation, and semitones or the noise control. At its end:
MUSIC_AGAIN     equ $80         ; with the distance back, as a negative byte

; A track's state.
MUSIC_ENVELOPE  equ 0
MUSIC_NOTE      equ 2
MUSIC_WAIT      equ 3           ; steps until the next event
MUSIC_STEPS     equ 4
MUSIC_PHRASE    equ 5
MUSIC_LIST      equ 7
MUSIC_KEY       equ 9
MUSIC_USING     equ 10
MUSIC_TRACK     equ 11
; An effect's voice is a priority (0 when idle), the frames left of its stage, and the stage's address. A stage is
; 16 * frames + the SN's first four bits, the SN's other six or the AY's noise period, 16 * AY volume + attenuation.
MUSIC_VOICE     equ 4

; Bits of MusicFlags.
MUSIC_HAS_AY    equ 0
MUSIC_MUTED     equ 1
MUSIC_PAUSED    equ 2

MusicFlags      equ MusicRam
MusicTempo      equ MusicRam+1  ; 300ths of a second in a step; 0 when no tune is playing
MusicClock      equ MusicRam+2  ; those until the next step
MusicRate       equ MusicRam+3  ; those in a frame
MusicNoise      equ MusicRam+4  ; the SN's noise control
MusicTable      equ MusicRam+5  ; the tune's envelopes
MusicVoices     equ MusicRam+7
MusicTracks     equ MusicVoices+3*MUSIC_VOICE
MUSIC_RAM       equ 7+3*MUSIC_VOICE+4*MUSIC_TRACK
