-- Runs a list of writes if every guard holds. Lua has no rollback, so all checks come first.
--
-- KEYS    every key that is guarded or written
-- ARGV    the Redis type of each key, in the order of KEYS; "" for a key of any type
--         the number of guards, then for each: key index, hash field, expected value ("" = absent);
--         the field "" stands for the number of fields, and in a sorted set a field is a member
--         then, to the end, for each write: command, key index, number of arguments, the arguments
-- Result  1 if written, 0 if a guard failed, or a WRONGTYPE error
for i, key in ipairs(KEYS) do
  if ARGV[i] ~= '' then
    local found = redis.call('TYPE', key).ok
    if found ~= 'none' and found ~= ARGV[i] then
      return redis.error_reply('WRONGTYPE ' .. key .. ' is a ' .. found .. ', not a ' .. ARGV[i])
    end
  end
end

local at = #KEYS + 2
for _ = 1, tonumber(ARGV[at - 1]) do
  local key, field = KEYS[tonumber(ARGV[at])], ARGV[at + 1]
  local read = ARGV[tonumber(ARGV[at])] == 'zset' and 'ZSCORE' or 'HGET'
  local found = field == '' and tostring(redis.call('HLEN', key)) or redis.call(read, key, field) or ''
  if found ~= ARGV[at + 2] then
    return 0
  end
  at = at + 3
end

while at <= #ARGV do
  local last = at + 2 + tonumber(ARGV[at + 2])
  redis.call(ARGV[at], KEYS[tonumber(ARGV[at + 1])], unpack(ARGV, at + 3, last))
  at = last + 1
end
return 1
