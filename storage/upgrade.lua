-- Enters some of a server's players in the leagues and turnouts, from their daily and weekly scores.
-- A step is atomic and only repeats what a commit writes, so it is safe beside any other write.
--
-- KEYS    the progress, the scope's names; then for each week: its league, its turnout, the turnouts
--         of the daily and of solo games, its 7 daily leaderboards and its weekly ones
-- ARGV    the number of stored scores that make one point, how many dailies count;
--         then for each week, the milliseconds until it expires
-- Result  1 once nothing is left to do
local progress, names = KEYS[1], KEYS[2]
local cursor = redis.call('GET', progress) or '0'
if cursor == 'done' or redis.call('EXISTS', names) == 0 then
  return 1
end

local step, counted, weeks = tonumber(ARGV[1]), tonumber(ARGV[2]), #ARGV - 2
local keysOfWeek = (#KEYS - 2) / weeks
local scan, users = redis.call('HSCAN', names, cursor, 'COUNT', 50), {}
for i = 1, #scan[2], 2 do
  table.insert(users, scan[2][i])
end

-- Returns, by user, the points of the listed scores in KEYS[first] to KEYS[last].
local function pointsIn(first, last)
  local points = {}
  for k = first, last do
    if #users > 0 and redis.call('TYPE', KEYS[k]).ok == 'zset' then
      for i, stored in ipairs(redis.call('ZMSCORE', KEYS[k], unpack(users))) do
        if stored and tonumber(stored) > 0 then
          points[users[i]] = points[users[i]] or {}
          table.insert(points[users[i]], math.floor(tonumber(stored) / step))
        end
      end
    end
  end
  return points
end

for week = 1, weeks do
  local at = 3 + (week - 1) * keysOfWeek
  local league, turnout, dailyTurnout, soloTurnout = unpack(KEYS, at, at + 3)
  local function count(players, modeTurnout)
    local marks = {}
    for user in pairs(players) do
      table.insert(marks, string.sub(redis.sha1hex(turnout .. user), 1, 16))
      table.insert(marks, '1')
    end
    if #marks > 0 then
      redis.call('HSET', turnout, unpack(marks))
      redis.call('HSET', modeTurnout, unpack(marks))
    end
  end

  local dailies, entries = pointsIn(at + 4, at + 10), {}
  for user, points in pairs(dailies) do
    table.sort(points)
    local stored = 0
    for i = math.max(1, #points - counted + 1), #points do
      stored = stored + points[i] * step + 1
    end
    table.insert(entries, string.format('%d', stored))
    table.insert(entries, user)
  end
  if #entries > 0 then
    redis.call('ZADD', league, 'GT', unpack(entries))
  end
  count(dailies, dailyTurnout)
  count(pointsIn(at + 11, at + keysOfWeek - 1), soloTurnout)
  for k = at, at + 3 do
    redis.call('PEXPIRE', KEYS[k], ARGV[2 + week])
  end
end

if scan[1] == '0' then
  redis.call('SET', progress, 'done')
  return 1
end
-- A cursor means nothing to another Redis, so one that is left lying expires, and the walk begins again.
redis.call('SET', progress, scan[1], 'EX', 120)
return 0
