<mapreducescript scriptid="customscript_create_ic_journal_mr">
  <name>Create Intercompany Journal</name>
  <scriptfile>[/SuiteScripts/approval/create_journal.js]</scriptfile>
  <scriptcustomfields>
    <scriptcustomfield scriptid="custscript_expense_report_id">
      <label>Expense Report ID</label>
      <fieldtype>INTEGER</fieldtype>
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
  </scriptdeployments>
</mapreducescript>
