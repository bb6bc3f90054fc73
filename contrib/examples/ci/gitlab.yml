# .gitlab-ci.yml: four machines share a suite, and a fifth merges their results.
# It expects Debian's package of graphwalker-mcp in tools/; docs/installing.md says how to make it.
stages: [test, report]

default:
  image: debian:stable
  before_script:
    - apt-get update && apt-get install -y python3 ./tools/graphwalker-mcp_*.deb

test:
  stage: test
  parallel: 4
  script:
    - graphwalker run model.json --shards $CI_NODE_TOTAL --shard $CI_NODE_INDEX --db shard-$CI_NODE_INDEX.db -- python3 steps.py
  artifacts:
    when: always
    paths: ["shard-*.db", model.cases/]

# It fails if a shard has failed, and also if one is missing.
report:
  stage: report
  when: always
  script:
    - graphwalker report shard-*.db --output junit.xml || true
    - graphwalker report shard-*.db --output report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
