import logging

import pytest

from postlens.dashboard.errors import keep_messages_out_of_logs


@pytest.fixture
def private_logs():
    factory = logging.getLogRecordFactory()
    keep_messages_out_of_logs()
    yield
    logging.setLogRecordFactory(factory)


def test_the_log_says_where_a_failure_arose_but_not_what_it_quoted(private_logs, caplog):
    post = "words of a post"
    try:
        raise KeyError(post) from ValueError(post)
    except KeyError as error:
        logging.getLogger("library").exception("Failed: %s", error)
        logging.getLogger("library").error(error)

    assert post not in caplog.text
    assert "KeyError" in caplog.text
    assert "test_errors.py" in caplog.text
