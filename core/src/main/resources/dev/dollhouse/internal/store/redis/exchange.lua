-- The log's members are purges, scored by sequence, and its name, scored 0.
local log = KEYS[1]
local knownGeneration, knownSequence = ARGV[1], tonumber(ARGV[2])
local newGeneration, lifetime, page = ARGV[3], tonumber(ARGV[4]), ARGV[5]

local replication = redis.call('INFO', 'replication')
if not replication:find('role:master', 1, true) then
  return redis.error_reply('READONLY The server is a replica')
end
-- A restart or a failover may have lost purges, and changes this.
local run = redis.call('INFO', 'server'):match('run_id:(%w+)') or ''
run = run .. (replication:match('master_replid:(%w+)') or '')

local name = redis.pcall('ZRANGEBYSCORE', log, 0, 0)[1] or ''
local generation = name:match('^generation (%S+) ' .. run .. '$')
local head = generation and tonumber(redis.call('ZRANGE', log, -1, -1, 'WITHSCORES')[2])
-- A full Redis lets a script add data once it has made any other write, so ZADD never comes first.
if not generation or (generation == knownGeneration and head < knownSequence) then
  generation, head = newGeneration, 0
  redis.call('DEL', log)
  redis.call('ZADD', log, 0, 'generation ' .. generation .. ' ' .. run)
end
if #ARGV > 5 or redis.call('PTTL', log) < lifetime - 3600000 then
  redis.call('PEXPIRE', log, lifetime)
end
for i = 6, #ARGV do
  head = head + 1
  redis.call('ZADD', log, head, ARGV[i])
end
local after = generation == knownGeneration and ARGV[2] or 0
return {generation, head, redis.call('ZRANGEBYSCORE', log, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, page)}
