# Runs the package's tests in real Unity, those of the category NeedsUnity included. It needs the
# repository secrets UNITY_EMAIL and UNITY_PASSWORD, and UNITY_LICENSE (the content of a personal
# licence's .ulf file) or UNITY_SERIAL.
name: Unity

on:
  workflow_dispatch:
    inputs:
      version:
        description: Unity's version, such as 6000.0.78f1, or auto for that of UnityProject
        default: auto

permissions:
  contents: read

jobs:
  unity:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # Not --local: Unity runs in a container whose glibc is older than the runner's.
      - name: Build the package, and put its libraries into the checkout
        run: |
          build/package linux
          tar --extract --file dist/com.rigforge.unity-*.tgz --directory csharp \
            --strip-components 1 package/Plugins
      - uses: game-ci/unity-test-runner@v4
        env:
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}
          UNITY_LICENSE: ${{ secrets.UNITY_LICENSE }}
          UNITY_SERIAL: ${{ secrets.UNITY_SERIAL }}
        with:
          projectPath: UnityProject
          unityVersion: ${{ inputs.version }}
          testMode: all
          artifactsPath: results
          githubToken: ""
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: unity-results
          path: results
