- id: reporeins-check
  name: reporeins check
  description: Fails where the agents' files differ from their source in .reporeins/.
  entry: reporeins check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: reporeins-gate
  name: reporeins gate
  description: Checks specs, plans, tasks and config.
  entry: reporeins gate
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
