{{jsp}}
