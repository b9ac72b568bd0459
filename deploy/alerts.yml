# Prometheus alert rules for matchloom. docs/monitoring.md says what to do about each.
# Every process reports the same figures for a group, so those rules take the maximum. An alert with no domain and no
# group is about the groups that have no labels of their own.
groups:
  - name: matchloom
    rules:
      # A target is matchloom's if its job is named so, or if it gave matchloom's metrics in the last day.
      - alert: MatchloomDown
        expr: |
          up{job=~"(?i).*matchloom.*"} == 0
          or (up == 0 and on (job, instance) last_over_time(matchloom_database_up[1d]))
          or absent(matchloom_database_up)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: 'matchloom does not answer scrapes{{ with $labels.instance }} on {{ . }}{{ end }}.'

      # All of a group's lists are empty, or half of them have turned so within a day.
      - alert: MatchloomListsEmpty
        expr: |
          max by (domain, group) (matchloom_empty_lists_ratio) == 1
          or max by (domain, group) (matchloom_empty_lists_ratio)
            - min by (domain, group) (min_over_time(matchloom_empty_lists_ratio[1d])) >= 0.5
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: 'The lists of {{ $labels.domain }}/{{ $labels.group }} have turned empty. `matchloom show` says why for a node.'

      - alert: MatchloomQueueFilling
        expr: matchloom_queue_fill_ratio > 0.8
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'The queue of lists to save on {{ $labels.instance }} is over 80% full: the database is too slow.'

      # Three of the default intervals. Raise it if your interval or your longest cycle is longer.
      - alert: MatchloomGroupStale
        expr: |
          max by (domain, group) (matchloom_oldest_pending_change_age_seconds) > 1800
          unless max by (domain, group) (matchloom_paused) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'A change to {{ $labels.domain }}/{{ $labels.group }} has waited for over 30 minutes.'

      - alert: MatchloomCyclesFailing
        expr: max by (domain, group) (matchloom_failed_cycles_since_success) >= 3
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: 'The cycles of {{ $labels.domain }}/{{ $labels.group }} keep failing. `matchloom status` gives the cause.'

      # Checkpoints are deleted when their cycle publishes, so a size that never falls back is work that never ends.
      - alert: MatchloomCheckpointsGrowing
        expr: min_over_time(matchloom_checkpoint_bytes[1h]) > 2^30 and delta(matchloom_checkpoint_bytes[1h]) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'The checkpoints on {{ $labels.instance }} have stayed over 1 GiB for an hour, and are growing.'

      - alert: MatchloomDatabaseAway
        expr: matchloom_database_up == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} cannot reach its database.'
