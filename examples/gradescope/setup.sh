#!/bin/sh
set -e
apt-get update
apt-get install -y default-jdk-headless
chmod +x /autograder/source/blackjack
