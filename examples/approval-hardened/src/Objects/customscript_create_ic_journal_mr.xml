<mapreducescript scriptid="customscript_create_ic_journal_mr">
  <name>Create Intercompany Journal</name>
  <scriptfile>[/SuiteScripts/approval/create_journal.js]</scriptfile>
  <scriptcustomfields>
    <scriptcustomfield scriptid="custscript_expense_report_id">
      <label>Expense Report ID</label>
      <fieldtype>INTEGER</fieldtype>
    </scriptcustomfield>
    <scriptcustomfield scriptid="custscript_sweep_grace_minutes">
      <label>Sweep: Minutes Since Approval</label>
      <fieldtype>INTEGER</fieldtype>
      <defaultvalue>10</defaultvalue>
    </scriptcustomfield>
  </scriptcustomfields>
  <scriptdeployments>
    <scriptdeployment scriptid="customdeploy_ic_journal_1">
      <title>Intercompany Journal 1</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_2">
      <title>Intercompany Journal 2</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_3">
      <title>Intercompany Journal 3</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_4">
      <title>Intercompany Journal 4</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_5">
      <title>Intercompany Journal 5</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_6">
      <title>Intercompany Journal 6</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_7">
      <title>Intercompany Journal 7</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_8">
      <title>Intercompany Journal 8</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_9">
      <title>Intercompany Journal 9</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_10">
      <title>Intercompany Journal 10</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>1</concurrencylimit>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_ic_journal_sweep">
      <title>Intercompany Journal Sweep</title>
      <status>SCHEDULED</status>
      <concurrencylimit>2</concurrencylimit>
      <recurrence>
        <daily>
          <everyxdays>1</everyxdays>
          <startdate>2026-01-01</startdate>
          <starttime>08:00:00Z</starttime>
          <repeat>PT15M</repeat>
        </daily>
      </recurrence>
    </scriptdeployment>
  </scriptdeployments>
</mapreducescript>
