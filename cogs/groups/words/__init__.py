"""The group tutor's sentences, made from the facts that `engines.groups` works out."""
