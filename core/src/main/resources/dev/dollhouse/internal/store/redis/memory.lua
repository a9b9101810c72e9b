-- As a script with a key, this also reaches one master of a cluster.
return redis.call('INFO', 'memory')
