interactor: relay/interactor.py
protocol: testlib
groups:
  computed: {answers: reference}
