FROM python:3.12-slim
ARG EXTRAS=""
COPY . /source
RUN pip install --no-cache-dir "/source${EXTRAS}" && rm -r /source \
    && useradd --create-home valency && install -d -o valency /data
USER valency
ENV VALENCY_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["valency"]
CMD ["start", "--host", "0.0.0.0"]
