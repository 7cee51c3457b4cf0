-- Reads one page of a leaderboard, without its hidden scores, which are negative. It writes nothing.
--
-- KEYS    the leaderboard, the scope's names, the progress of its upgrade
-- ARGV    page number (clamped to the last page), page size, the reader's id,
--         the number of stored scores that make one point
-- Result  strings: the progress; page number, players; the reader's stored score and rank ("" if unlisted);
--         the rank of the first entry; then id, stored score and name of each entry
local size, step = tonumber(ARGV[2]), tonumber(ARGV[4])

local function rank(stored)
  local higher = (math.floor(tonumber(stored) / step) + 1) * step
  return tostring(redis.call('ZCOUNT', KEYS[1], tostring(higher), '+inf') + 1)
end

local players = redis.call('ZCOUNT', KEYS[1], 0, '+inf')
local page = math.max(0, math.min(tonumber(ARGV[1]), math.ceil(players / size) - 1))
local result = {redis.call('GET', KEYS[3]) or '', tostring(page), tostring(players), '', '', ''}
if players == 0 then
  return result
end

local own = redis.call('ZSCORE', KEYS[1], ARGV[3])
if own and tonumber(own) >= 0 then
  result[4], result[5] = own, rank(own)
end
local entries = redis.call('ZREVRANGE', KEYS[1], page * size, math.min((page + 1) * size, players) - 1, 'WITHSCORES')
result[6] = rank(entries[2])
for i = 1, #entries, 2 do
  table.insert(result, entries[i])
  table.insert(result, entries[i + 1])
  table.insert(result, redis.call('HGET', KEYS[2], entries[i]) or '')
end
return result
