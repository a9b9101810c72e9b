-- ARGV holds a lifetime and a value for each key.
for i, key in ipairs(KEYS) do
  redis.call('PSETEX', key, ARGV[2 * i - 1], ARGV[2 * i])
end
return #KEYS
