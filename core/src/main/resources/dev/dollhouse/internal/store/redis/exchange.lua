-- Implements NativeLog.exchange. The log is a sorted set of purges, scored by sequence. Its member
-- with the score 0 names the generation, and the run of the server that holds it.
local log, receipt = KEYS[1], KEYS[2]
local knownGeneration, knownSequence = ARGV[1], tonumber(ARGV[2])
local newGeneration, lifetime, page = ARGV[3], tonumber(ARGV[4]), ARGV[5]
local acceptedSequence, firstPurge = tonumber(ARGV[6]), 7
local hour = 3600000

local function info(section)
  local text = redis.pcall('INFO', section)
  return type(text) == 'string' and text or ''
end
local replication = info('replication')
if replication:find('role:slave', 1, true) then
  return redis.error_reply('READONLY The server is a replica')
end
-- A restart or a failover may have lost purges, and changes one of these.
local process = info('server'):match('run_id:(%w+)') or ''
local run = process .. (replication:match('master_replid:(%w+)') or '')

local name = redis.pcall('ZRANGEBYSCORE', log, 0, 0)[1] or ''
local generation, namedRun = name:match('^generation (%S+) (%w*)$')
local head = generation and tonumber(redis.call('ZRANGE', log, -1, -1, 'WITHSCORES')[2])
local whole = generation and (generation ~= knownGeneration or head >= knownSequence)

if whole and process == '' then
  -- Without INFO, each node checks that the last purge that it sent is still there.
  if generation == knownGeneration and acceptedSequence > 0 then
    whole = (tonumber(redis.call('MGET', receipt)[1]) or 0) >= acceptedSequence
    if whole and redis.call('PTTL', receipt) < hour / 2 then
      redis.call('PEXPIRE', receipt, hour)
    end
  end
elseif whole and namedRun ~= run then
  -- A first replica changes master_replid too, but only a promotion sets master_replid2.
  whole = namedRun:sub(1, #process) == process and replication:find('master_replid2:0+%s')
  if whole then
    redis.call('ZREMRANGEBYSCORE', log, 0, 0)
    redis.call('ZADD', log, 0, 'generation ' .. generation .. ' ' .. run)
  end
end

-- A full Redis lets a script add data once it has made any other write, so ZADD never comes first.
if not whole then
  generation, head = newGeneration, 0
  redis.call('DEL', log)
  redis.call('ZADD', log, 0, 'generation ' .. generation .. ' ' .. run)
end
if #ARGV >= firstPurge or redis.call('PTTL', log) < lifetime - hour then
  redis.call('PEXPIRE', log, lifetime)
end
for i = firstPurge, #ARGV do
  head = head + 1
  redis.call('ZADD', log, head, ARGV[i])
end
if #ARGV >= firstPurge and process == '' then
  redis.call('PSETEX', receipt, hour, head)
end
local after = generation == knownGeneration and ARGV[2] or 0
return {generation, head, redis.call('ZRANGEBYSCORE', log, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, page)}
