-- Finds the next member for a player to pass. It writes nothing.
--
-- KEYS    the scope's names, then a game's leaderboards, the most lasting first
-- ARGV    the player's id; then for each leaderboard, the lowest stored score that is not behind them
-- Result  strings: if they lead the first leaderboard, the next stored score on it; then the id, stored
--         score and name of the lowest other member who is not behind them, on the last leaderboard that has one
local result = {'', '', '', ''}
for k = 2, #KEYS do
  local above = redis.call('ZRANGEBYSCORE', KEYS[k], ARGV[k], '+inf', 'WITHSCORES', 'LIMIT', 0, 2)
  local i = above[1] == ARGV[1] and 3 or 1
  if above[i] then
    result[2], result[3], result[4] = above[i], above[i + 1], redis.call('HGET', KEYS[1], above[i]) or ''
  elseif k == 2 and i == 3 then
    result[1] = redis.call('ZREVRANGE', KEYS[k], 1, 1, 'WITHSCORES')[2] or ''
  end
end
return result
