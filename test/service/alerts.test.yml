# For `promtool test rules`. Each rule has a series that must fire it, and a near miss that must not.
rule_files:
  - ../../deploy/alerts.yml
tests:
  - interval: 1m
    input_series:
      - { series: 'matchloom_queue_fill_ratio{instance="full"}', values: 0.9x90 }
      - { series: 'matchloom_queue_fill_ratio{instance="calm"}', values: 0.7x88 1 1 }
      - {
          series: 'matchloom_oldest_pending_change_age_seconds{instance="a",domain="d",group="stale"}',
          values: 0+60x90,
        }
      - {
          series: 'matchloom_oldest_pending_change_age_seconds{instance="b",domain="d",group="stale"}',
          values: 0+60x90,
        }
      - { series: 'matchloom_oldest_pending_change_age_seconds{instance="a",domain="d",group="fresh"}', values: 600x90 }
      - { series: 'matchloom_oldest_pending_change_age_seconds{instance="a",domain="p",group="held"}', values: 0+60x90 }
      - { series: 'matchloom_paused{instance="a",domain="d",group="stale"}', values: 0x90 }
      - { series: 'matchloom_paused{instance="a",domain="p",group="held"}', values: 1x90 }
      - { series: 'matchloom_failed_cycles_since_success{instance="a",domain="d",group="broken"}', values: 3x90 }
      - { series: 'matchloom_failed_cycles_since_success{instance="a",domain="d",group="unlucky"}', values: 2x90 }
      - { series: 'matchloom_checkpoint_bytes{instance="growing"}', values: 2e9+1e7x90 }
      - { series: 'matchloom_checkpoint_bytes{instance="emptied"}', values: 2e9x59 0 2e9+1e7x29 }
      - { series: 'matchloom_database_up{instance="cut-off"}', values: 0x90 }
      - { series: 'matchloom_database_up{instance="restarted"}', values: 1x88 0 0 }
      - { series: 'up{job="matchloom",instance="never-started"}', values: 0x90 }
      - { series: 'up{job="pods",instance="died"}', values: 1x29 0x60 }
      - { series: 'matchloom_database_up{job="pods",instance="died"}', values: 1x29 stale }
      - { series: 'up{job="pods",instance="another-program"}', values: 0x90 }
      - { series: 'up{job="matchloom",instance="restarted"}', values: 1x88 0 0 }
      - { series: 'matchloom_empty_lists_ratio{instance="a",domain="d",group="emptied"}', values: 0.1x59 0.8x30 }
      - { series: 'matchloom_empty_lists_ratio{instance="a",domain="d",group="void"}', values: 1x90 }
      - { series: 'matchloom_empty_lists_ratio{instance="a",domain="d",group="picky"}', values: 0.7x59 0.8x30 }
    promql_expr_test:
      - expr: count by (alertname, instance, group) (ALERTS{alertstate="firing"})
        eval_time: 90m
        exp_samples:
          - { labels: '{alertname="MatchloomDown",instance="never-started"}', value: 1 }
          - { labels: '{alertname="MatchloomDown",instance="died"}', value: 1 }
          - { labels: '{alertname="MatchloomListsEmpty",group="emptied"}', value: 1 }
          - { labels: '{alertname="MatchloomListsEmpty",group="void"}', value: 1 }
          - { labels: '{alertname="MatchloomQueueFilling",instance="full"}', value: 1 }
          - { labels: '{alertname="MatchloomGroupStale",group="stale"}', value: 1 }
          - { labels: '{alertname="MatchloomCyclesFailing",group="broken"}', value: 1 }
          - { labels: '{alertname="MatchloomCheckpointsGrowing",instance="growing"}', value: 1 }
          - { labels: '{alertname="MatchloomDatabaseAway",instance="cut-off"}', value: 1 }
  # The last process has left Prometheus's targets.
  - interval: 1m
    input_series:
      - { series: 'matchloom_database_up{instance="gone"}', values: 1x9 stale }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="MatchloomDown"}', value: 1 }
