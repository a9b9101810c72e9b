-- Implements NativeLog.revise. The hash holds the scheduled purges by name, and their version.
-- ARGV holds the known version, a new one, a lifetime, the number of names to remove, those names,
-- and a name and a value for each scheduled purge to add.
local schedule = KEYS[1]
local lifetime, removals = tonumber(ARGV[3]), tonumber(ARGV[4])
if redis.call('TYPE', schedule).ok ~= 'hash' and redis.call('EXISTS', schedule) == 1 then
  redis.call('DEL', schedule)
end
if #ARGV > 4 then
  -- A full Redis lets a script add data once it has made any other write.
  redis.call('HDEL', schedule, 'version')
  for i = 5, 4 + removals do
    redis.call('HDEL', schedule, ARGV[i])
  end
  for i = 5 + removals, #ARGV, 2 do
    redis.call('HSET', schedule, ARGV[i], ARGV[i + 1])
  end
  if redis.call('EXISTS', schedule) == 1 then
    redis.call('HSET', schedule, 'version', ARGV[2])
    redis.call('PEXPIRE', schedule, string.format('%d', math.max(lifetime, redis.call('PTTL', schedule))))
  end
end
local version = redis.call('HGET', schedule, 'version') or '0'
return version == ARGV[1] and {version} or {version, redis.call('HVALS', schedule)}
