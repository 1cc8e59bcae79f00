"""What must be true afterwards, read from the tables. Each query gives a line for each violation."""

PROCESSORS = 3

CHECKS = {
    # A key may use up its retries on restarts, as in NetSuite. A later task must then have tried it in full.
    "no key is lost": """
        WITH ended AS (
            SELECT pair.*, deployment.script_id, state = 'PENDING' OR state = 'FAILED' AND COALESCE((
                SELECT error::json ->> 'name' = 'SSS_APP_SERVER_RESTART' FROM engine_failure
                WHERE engine_failure.pair = pair.id ORDER BY id DESC LIMIT 1
            ), true) AS dropped
            FROM engine_pair pair JOIN scripting_task task ON task.id = pair.task_id
            JOIN scripting_deployment deployment ON deployment.id = task.deployment_id
            WHERE pair.stage IN ('MAP', 'REDUCE')
        )
        SELECT format('Task %s left its %s key %s %s.', task_id, stage, key, state) FROM ended
        WHERE dropped AND (state = 'PENDING' OR NOT EXISTS (
            SELECT FROM ended later WHERE later.task_id > ended.task_id AND NOT later.dropped
            AND (later.script_id, later.stage, later.key) = (ended.script_id, ended.stage, ended.key)
        ))""",
    "no task stays stuck": """
        SELECT format('Task %s is %s. %s', id, status, error) FROM scripting_task WHERE status <> 'COMPLETE'
        UNION ALL SELECT format('Job %s is %s.', id, status) FROM engine_job WHERE finished_at IS NULL
        UNION ALL SELECT format('%s is %s. %s', name, status, error) FROM engine_actor
        WHERE status <> 'COMPLETE'""",
    # Every schedule here is due on the quarter hour. One that was late can fall into the next quarter.
    "no sweep fires twice": """
        WITH fired AS (
            SELECT script, date_bin('15 minutes', at, '2000-01-01') AS quarter, COUNT(*) AS times
            FROM account_event WHERE actor = 'Schedule' GROUP BY 1, 2
        )
        SELECT format('%s fired %s times at %s.', script, times, quarter) FROM fired
        WHERE times > 2 OR times = 2 AND EXISTS (
            SELECT FROM fired earlier
            WHERE earlier.script = fired.script AND earlier.quarter = fired.quarter - interval '15 minutes'
        )""",
    "the processor limit is never passed": f"""
        SELECT format('%s jobs were running at %s.', running, at) FROM (
            SELECT at, SUM(change) OVER (ORDER BY at) AS running FROM (
                SELECT started_at AS at, 1 AS change FROM engine_job WHERE started_at IS NOT NULL
                UNION ALL SELECT finished_at, -1 FROM engine_job WHERE started_at IS NOT NULL
            ) changes
        ) counted WHERE running > {PROCESSORS}""",
    "a restarted job commits nothing more": """
        SELECT format('%s went on to %s.', step.actor, step.call)
        FROM account_event restart JOIN account_event step USING (task, actor)
        WHERE restart.call = 'server restart' AND step.id > restart.id""",
}

FIGURES = {
    "tasks": "SELECT COUNT(*) FROM scripting_task",
    "keys": "SELECT COUNT(*) FROM engine_pair WHERE stage IN ('MAP', 'REDUCE')",
    "jobs restarted": "SELECT COUNT(*) FROM engine_job WHERE status = 'RETRY'",
    "actors restarted": "SELECT COALESCE(SUM(lease), 0) FROM engine_actor",
    "sweeps fired": "SELECT COUNT(*) FROM account_event WHERE actor = 'Schedule'",
}
