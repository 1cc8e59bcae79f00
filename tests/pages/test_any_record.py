from mocknetsuite.admin.any_record import new_record_url, records_url
from mocknetsuite.admin.parts import list_url, page_url, record_url
from mocknetsuite.n import record
from mocknetsuite.records import schema
from mocknetsuite.records.models import CustomField, OtherRecord, Transaction
from tests.pages.support import visit
from tests.records.test_transforms import customer, invoice, read


def test_the_index_leads_to_each_types_list(pages):
    invoice(memo="First")
    record.create("task").set_value("title", "Call back").save()
    index = visit(pages, list_url(OtherRecord)).text

    for type_id, shown in [("invoice", "First"), ("task", "Call back")]:
        assert (url := records_url(schema.record_type(type_id))) in index
        assert shown in visit(pages, url).text
    assert "People and companies" in visit(pages, list_url(Transaction, of="nothing")).text


def test_a_payment_is_entered_edited_and_deleted(pages):
    invoice_id = invoice()
    applied = {"apply-0-apply": "on", "apply-0-doc": invoice_id}
    page = visit(pages, new_record_url(schema.record_type("customerpayment")))
    page = page.save(customer=customer(), payment="100", **applied)
    assert read("invoice", invoice_id, "status") == "Paid In Full"
    page = page.save(**{"apply-0-amount": "40"})
    assert read("invoice", invoice_id, "amountremaining") == 60

    assert page.press("Delete").url == records_url(schema.record_type("customerpayment"))
    assert "100.00" in visit(pages, record_url("invoice", invoice_id)).text


def test_an_inferred_standard_field_is_corrected(pages):
    record.submit_fields("customer", customer(), {"resalenumber": 12})
    field = CustomField.objects.get(scriptid="resalenumber")
    visit(pages, page_url(CustomField, field.pk)).save("customfield_form", type="TEXT", applies_to="customer")

    assert read("customer", customer(), "resalenumber") == "12"
