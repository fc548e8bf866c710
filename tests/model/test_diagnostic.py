from judge.model.diagnostic import did_you_mean


def test_a_word_is_never_offered_in_its_own_place():
    advice = [did_you_mean(word, ["easy", "hard"]) for word in ("easy", "Easy", "esay")]
    assert advice == ["", "did you mean 'easy'?", "did you mean 'easy'?"]
