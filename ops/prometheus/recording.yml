groups:
  - name: gostop-recording
    rules:
      - record: instance:gostop_actions:rate5m
        expr: sum without (source) (rate(gostop_actions_total[5m]))

      - record: instance:gostop_rounds:rate5m
        expr: sum without (preset, outcome) (rate(gostop_rounds_total[5m]))

      - record: instance:gostop_timeouts_per_action:ratio_rate5m
        expr: sum without (clock) (rate(gostop_timeouts_total[5m])) / instance:gostop_actions:rate5m

      - record: instance:gostop_action_seconds:p99_5m
        expr: histogram_quantile(0.99, rate(gostop_action_seconds_bucket[5m]))

      - record: instance:gostop_commit_seconds:p99_5m
        expr: histogram_quantile(0.99, rate(gostop_commit_seconds_bucket[5m]))

      - record: instance:gostop_event_loop_lag_seconds:p99_5m
        expr: histogram_quantile(0.99, rate(gostop_event_loop_lag_seconds_bucket[5m]))

      - record: instance:gostop_timer_lag_seconds:p99_5m
        expr: histogram_quantile(0.99, rate(gostop_timer_lag_seconds_bucket[5m]))

      - record: instance:gostop_matchmaking_seconds:p50_5m
        expr: histogram_quantile(0.5, rate(gostop_matchmaking_seconds_bucket[5m]))
