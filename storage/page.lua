-- Reads one page of a table. It writes nothing.
--
-- KEYS    the table, the scope's names
-- ARGV    page number (clamped to the last page), page size, the reader's id,
--         the number of stored scores that make one point
-- Result  strings: page number, players; the reader's stored score and rank ("" if unlisted);
--         the rank of the first entry; then id, stored score and name of each entry
local size, step = tonumber(ARGV[2]), tonumber(ARGV[4])

local function rank(stored)
  local higher = (math.floor(tonumber(stored) / step) + 1) * step
  return tostring(redis.call('ZCOUNT', KEYS[1], tostring(higher), '+inf') + 1)
end

local players = redis.call('ZCARD', KEYS[1])
local page = math.max(0, math.min(tonumber(ARGV[1]), math.ceil(players / size) - 1))
local own = redis.call('ZSCORE', KEYS[1], ARGV[3])
local entries = redis.call('ZREVRANGE', KEYS[1], page * size, (page + 1) * size - 1, 'WITHSCORES')

local result = {tostring(page), tostring(players), own or '', own and rank(own) or '', entries[2] and rank(entries[2]) or ''}
for i = 1, #entries, 2 do
  table.insert(result, entries[i])
  table.insert(result, entries[i + 1])
  table.insert(result, redis.call('HGET', KEYS[2], entries[i]) or '')
end
return result
