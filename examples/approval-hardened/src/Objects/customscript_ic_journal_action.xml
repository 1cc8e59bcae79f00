<workflowactionscript scriptid="customscript_ic_journal_action">
  <name>Request Intercompany Journal</name>
  <scriptfile>[/SuiteScripts/approval/request_journal.js]</scriptfile>
  <scriptdeployments>
    <scriptdeployment scriptid="customdeploy_ic_action_expensereport">
      <recordtype>EXPENSEREPORT</recordtype>
      <status>RELEASED</status>
    </scriptdeployment>
  </scriptdeployments>
</workflowactionscript>
