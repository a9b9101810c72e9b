-- Implements NativeLog.fold. ARGV holds a generation, the last sequence to replace, and then a
-- sequence and a purge for each wider purge.
local log = KEYS[1]
local name = redis.call('ZRANGEBYSCORE', log, 0, 0)[1] or ''
if name:match('^generation (%S+) ') ~= ARGV[1] then
  return 0
end
redis.call('ZREMRANGEBYSCORE', log, '(0', ARGV[2])
for i = 3, #ARGV, 2 do
  redis.call('ZADD', log, 'NX', ARGV[i], ARGV[i + 1])
end
return 1
