---@meta

---@class kawara
---@field mixer kawara.Mixer

--- Each volume is from 0 to 4, and starts at 1.
---@class kawara.Mixer
---@field volume number Of everything.
---@field effects_volume number Of sounds and tones.
---@field music_volume number

---@class kawara.SoundOptions
---@field samples number[] From -1 to 1. With two channels, left and right in turn.
---@field rate? integer Frames a second: 48000 by default.
---@field channels? integer 1 or 2.

--- Loads a WAV or Ogg Vorbis file, once, or makes a sound of samples.
---@param source string|kawara.SoundOptions
---@return kawara.Sound
function kawara.sound(source) end

---@class kawara.Sound: kawara.Object
---@field duration number In seconds. Read only.
---@field rate integer Read only.
---@field channels integer Read only.
local Sound = {}

--- Gives nil only if no voice can make way.
---@param options? kawara.VoiceOptions
---@return kawara.Voice?
function Sound:play(options) end

--- Loops a sound as the one piece of music, and cross-fades to it over `fade`. The present piece
--- plays on unbroken. nil stops the music.
---@param sound? string|kawara.Sound
---@param options? kawara.VoiceOptions
---@return kawara.Voice?
function kawara.music(sound, options) end

---@class kawara.ToneOptions: kawara.VoiceOptions
---@field wave? "square"|"triangle"|"saw"|"sine"|"noise"
---@field frequency? number In hertz: 440 by default.
---@field end_frequency? number Slides there evenly.
---@field duration? number 0.2 seconds by default.
---@field attack? number Seconds to rise, within the duration.
---@field release? number Seconds to fall, within the duration.
---@field duty? number The share of a square wave that is high.

--- Plays a tone or a noise, with no file.
---@param options? kawara.ToneOptions
---@return kawara.Voice?
function kawara.tone(options) end

---@class kawara.VoiceOptions
---@field volume? number From 0 to 4.
---@field pan? number From -1, the left, to 1.
---@field pitch? number A speed, up to 16: 2 is an octave up.
---@field time? number Where it starts, in seconds.
---@field loop? boolean
---@field loop_start? number In seconds. With neither, the file's loop points or else the whole.
---@field loop_end? number
---@field paused? boolean
---@field fade? number Seconds to rise from silence.
---@field owner? kawara.Object It stops when that is removed.
---@field on_end? fun(voice: kawara.Voice)
---@field data? any

--- One playing of a sound. Once it has ended, `exists` is false and changes do nothing.
---@class kawara.Voice: kawara.Object
---@field volume number
---@field pan number
---@field pitch number
---@field time number Its place in the sound, in seconds.
---@field loop boolean
---@field loop_start number
---@field loop_end number
---@field paused boolean
---@field fade number Read only.
---@field owner? kawara.Object
---@field on_end? fun(voice: kawara.Voice) Runs when it has ended, for any reason.
local Voice = {}

--- Fades it out.
---@param fade? number Seconds. By default, just long enough not to click.
function Voice:stop(fade) end
