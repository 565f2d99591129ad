FROM python:3.11-slim

COPY requirements.txt /tmp/
RUN pip install --no-cache-dir --no-deps --requirement /tmp/requirements.txt
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source \
    && useradd --create-home pawannot \
    && install --directory --owner pawannot --mode 700 /data

USER pawannot
ENV PAWANNOT_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["pawannot"]
CMD ["serve", "--host", "0.0.0.0"]
