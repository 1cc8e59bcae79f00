from playwright.sync_api import expect


def fact(page, label):
    return page.locator(f"dt:text-is('{label}') + dd")


def bulk_approve_what_is_pending(page, variant):
    page.goto("/admin/")
    page.locator("#flow-approval").get_by_role("button", name=variant).click()
    page.goto("/admin/records/expensereport/?approvalstatus=1")
    page.check("#action-toggle")
    page.select_option("select[name=action]", label="Bulk approve")
    page.click("button[name=index]")
    page.get_by_role("button", name="Run until quiet").click()
    expect(fact(page, "Still to do")).to_have_text("0")


def test_a_bulk_approval_loses_approvals_under_naive_and_none_under_hardened(sandbox, sign_in):
    server = sandbox.serve()
    page = sign_in(server.link)
    page.locator("#flow-approval").get_by_role("link", name="Expense reports").click()
    page.get_by_role("button", name="Add 400 pending reports").click()
    expect(page.locator("h1")).to_contain_text("440 results")

    bulk_approve_what_is_pending(page, "naive")
    expect(fact(page, "The tool says it approved")).to_have_text("100")
    expect(fact(page, "Approvals lost")).to_contain_text("lost")
    page.get_by_role("link", name="Expense Report #").first.click()
    expect(page.get_by_label("Approval Status")).to_have_value("1")
    expect(page.locator("#content")).to_contain_text("RCRD_HAS_BEEN_CHANGED expected version 1, found 2")

    bulk_approve_what_is_pending(page, "hardened")
    expect(fact(page, "Approved in the books now")).to_have_text("100")
    expect(fact(page, "Journals awaited")).to_have_text("0")
    expect(page.locator("#content")).to_contain_text("Intercompany Journal Sweep")
    page.close()
    assert server.stop() == 0
