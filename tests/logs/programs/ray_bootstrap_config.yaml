# Without this file in the home folder, Ray asks the clouds' metadata addresses where it is, even with usage stats off.
provider:
  type: local
