<?xml version="1.0" encoding="UTF-8"?>
<!-- Without updateCheck="false", Ehcache contacts its maker's server when it starts. -->
<ehcache updateCheck="false">
  <cache name="SimplePageCachingFilter" maxEntriesLocalHeap="1000" timeToLiveSeconds="3600"/>
</ehcache>
