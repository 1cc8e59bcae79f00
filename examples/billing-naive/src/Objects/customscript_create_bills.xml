<mapreducescript scriptid="customscript_create_bills">
  <name>Create Bills</name>
  <scriptfile>[/SuiteScripts/billing/create_bills.js]</scriptfile>
  <scriptcustomfields>
    <scriptcustomfield scriptid="custscript_bills_batch">
      <label>Batch ID (blank for all)</label>
      <fieldtype>INTEGER</fieldtype>
    </scriptcustomfield>
    <scriptcustomfield scriptid="custscript_bills_commit">
      <label>Commit (off is a preview)</label>
      <fieldtype>CHECKBOX</fieldtype>
      <defaultchecked>T</defaultchecked>
    </scriptcustomfield>
  </scriptcustomfields>
  <scriptdeployments>
    <scriptdeployment scriptid="customdeploy_bills_1">
      <title>Create Bills 1</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>2</concurrencylimit>
      <buffersize>1</buffersize>
    </scriptdeployment>
    <scriptdeployment scriptid="customdeploy_bills_2">
      <title>Create Bills 2</title>
      <status>NOTSCHEDULED</status>
      <concurrencylimit>2</concurrencylimit>
      <buffersize>1</buffersize>
    </scriptdeployment>
  </scriptdeployments>
</mapreducescript>
