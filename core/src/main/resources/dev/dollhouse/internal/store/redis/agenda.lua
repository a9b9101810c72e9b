-- The hash holds plans by name, and their version. ARGV holds the known version, a new one, a
-- lifetime, the number of names to remove, those names, and a name and a value for each plan to add.
local agenda = KEYS[1]
local lifetime, removals = tonumber(ARGV[3]), tonumber(ARGV[4])
if redis.call('TYPE', agenda).ok ~= 'hash' and redis.call('EXISTS', agenda) == 1 then
  redis.call('DEL', agenda)
end
if #ARGV > 4 then
  -- A full Redis lets a script add data once it has made any other write.
  redis.call('HDEL', agenda, 'version')
  for i = 5, 4 + removals do
    redis.call('HDEL', agenda, ARGV[i])
  end
  for i = 5 + removals, #ARGV, 2 do
    redis.call('HSET', agenda, ARGV[i], ARGV[i + 1])
  end
  if redis.call('EXISTS', agenda) == 1 then
    redis.call('HSET', agenda, 'version', ARGV[2])
    redis.call('PEXPIRE', agenda, string.format('%d', math.max(lifetime, redis.call('PTTL', agenda))))
  end
end
local version = redis.call('HGET', agenda, 'version') or '0'
return version == ARGV[1] and {version} or {version, redis.call('HVALS', agenda)}
