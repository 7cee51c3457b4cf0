-- Books the next free moment in a schedule that all processes share, by Redis's own clock.
--
-- KEYS    the next free moment, in Unix milliseconds
-- ARGV    the milliseconds between two bookings
-- Result  the milliseconds until the booked moment
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local booked = math.max(now, tonumber(redis.call('GET', KEYS[1]) or 0))
redis.call('SET', KEYS[1], booked + ARGV[1], 'PX', booked - now + ARGV[1])
return booked - now
