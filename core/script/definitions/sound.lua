---@meta

---@class kawara
---@field mixer kawara.Mixer

--- Each volume is from 0 to 4, and starts at 1.
---@class kawara.Mixer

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

--- Plays a tone or a noise, with no file.
---@param options? kawara.ToneOptions
---@return kawara.Voice?
function kawara.tone(options) end

---@class kawara.VoiceOptions
---@field fade? number Seconds to rise from silence.
---@field [string] any Any field of a Voice.

--- One playing of a sound. Once it has ended, `exists` is false and changes do nothing.
---@class kawara.Voice: kawara.Object
---@field on_end? fun(voice: kawara.Voice) Runs when it has ended, for any reason.
local Voice = {}

--- Fades it out.
---@param fade? number Seconds. By default, just long enough not to click.
function Voice:stop(fade) end
