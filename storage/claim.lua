-- Claims servers that have something due. One process holds a server at a time. Work that falls due
-- for it meanwhile stays in the first set.
--
-- KEYS    the due servers by time, the claimed servers by the end of their lease
-- ARGV    now and the end of the new leases in Unix milliseconds, the most to claim,
--         and one server to claim even if nothing is due, or ""
-- Result  strings: when to look again ("" for never), then the servers claimed
local now, limit, only = ARGV[1], ARGV[3], ARGV[4]

for _, server in ipairs(redis.call('ZRANGE', KEYS[2], '-inf', now, 'BYSCORE', 'LIMIT', 0, 100)) do
  redis.call('ZADD', KEYS[1], 'LT', 0, server) -- its process died, so it goes first
  redis.call('ZREM', KEYS[2], server)
end

local result = {''}
local function claim(server)
  local free = redis.call('ZADD', KEYS[2], 'NX', ARGV[2], server) == 1
  if free then
    table.insert(result, server)
  end
  return free
end

-- Claims alternate between the oldest and the newest due server, so that new work does not wait
-- for the whole backlog of a midnight.
local function nextDue()
  if redis.call('ZCARD', KEYS[1]) % 2 == 0 then
    return redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
  end
  return redis.call('ZRANGE', KEYS[1], now, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, 1)[1]
end

if only ~= '' then
  claim(only)
else
  for _ = 1, tonumber(limit) do
    local server = nextDue()
    if not server then
      break
    elseif claim(server) then
      redis.call('ZREM', KEYS[1], server)
    else
      redis.call('ZADD', KEYS[1], now + 1000, server)
    end
  end
end

for _, key in ipairs(KEYS) do
  local first = redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2]
  if first and (result[1] == '' or tonumber(first) < tonumber(result[1])) then
    result[1] = first
  end
end
return result
