-- Reads keys of any type at one moment, for a backup. It writes nothing.
--
-- KEYS    the keys
-- ARGV    two for each key: "all" and "", "page" and a cursor, or "member" and a member
-- Result  a list of strings for each key, empty if nothing is there: its type, the milliseconds
--         that it has left (-1 for ever), the cursor of the next page ("0" for none), the values
local all = {
  string = {'GET'}, list = {'LRANGE', 0, -1}, set = {'SMEMBERS'}, hash = {'HGETALL'}, zset = {'ZRANGE', 0, -1, 'WITHSCORES'},
}
local page = {set = 'SSCAN', hash = 'HSCAN', zset = 'ZSCAN'}
local member = {hash = 'HGET', zset = 'ZSCORE'}

local function read(key, kind, part, argument)
  if part == 'member' then
    local value = member[kind] and redis.call(member[kind], key, argument)
    return '0', value and {argument, value}
  elseif part == 'page' and page[kind] then
    return unpack(redis.call(page[kind], key, argument, 'COUNT', 500))
  elseif all[kind] then
    local values = redis.call(all[kind][1], key, unpack(all[kind], 2))
    return '0', kind == 'string' and {values} or values
  end
end

local result = {}
for i, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if kind ~= 'none' and not all[kind] then
    return redis.error_reply('WRONGTYPE ' .. key .. ' is a ' .. kind .. ', which the bot never writes: delete it')
  end
  local cursor, values = read(key, kind, ARGV[2 * i - 1], ARGV[2 * i])
  result[i] = values and {kind, tostring(redis.call('PTTL', key)), cursor} or {}
  for _, value in ipairs(values or {}) do
    table.insert(result[i], value)
  end
end
return result
